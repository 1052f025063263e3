#pragma once

#include <memory>
#include <vector>

#include "core/base/clock.h"
#include "core/base/os.h"
#include "core/engine/learner.h"
#include "core/engine/training_state.h"
#include "core/run/task.h"

namespace sharpbox {

/// Keeps the run folder: finds where the run stands, and writes all that happens to it.
class RunRecorder {
public:
    /// Restores the learner from a state, or initialises it, and only then touches the folder.
    RunRecorder(Learner& learner, const TrainPlan& plan, const Options& options,
                const TrainRequest& request, RunLog& log);

    const fs::path& folder() const { return folder_; }
    const RunInfo& info() const { return info_; }
    const Position& position() const { return position_; }
    /// Whether the weights that a new run starts from are worth a score.
    bool startsTrained() const { return startsTrained_; }

    /// Seconds of training, without pauses.
    double seconds() const;

    void advance(std::uint64_t samples);
    void record(MetricRecord::Kind kind, NamedValues values = {});
    void recordValidation(const std::vector<double>& values);
    /// Does nothing if nothing changed since the last one.
    void saveCheckpoint();
    void setStatus(RunStatus status, std::string failure = {});

private:
    fs::path restore(const TrainRequest& request);
    void setAsideOldRun(const Options& options);
    void writeInfo();

    Learner* learner_;
    const TrainPlan* plan_;
    RunLog* log_;
    fs::path folder_;
    size_t statesToKeep_;
    std::unique_ptr<os::FileLock> lock_;
    Position position_;
    RunInfo info_;
    Stopwatch sinceCounted_;
    Stopwatch sinceInfoWritten_;
    bool startsTrained_ = false;
    bool isSaved_ = false;
};

}  // namespace sharpbox
