#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/engine/batch_loader.h"
#include "core/engine/optimizer.h"
#include "core/run/metric_log.h"
#include "core/run/previews.h"
#include "core/run/run_info.h"
#include "core/run/sample_source.h"

namespace sharpbox {

/// The facts of a run that the trainer needs, whatever the task.
struct TrainPlan {
    std::string task;
    std::string name;
    std::string logName;
    torch::Device device = torch::kCPU;
    BatchLoader::Settings loader;
    std::int64_t totalSteps = 0;
    std::int64_t printEvery = 0;
    std::vector<std::int64_t> saveIntervals;
    std::int64_t validateEvery = 0;
    std::int64_t validateAfter = 0;   ///< The interval counts from this step.
    fs::path resumeState;             ///< A state that the config names, if any.
    std::vector<fs::path> dataPaths;  ///< They must not move when an old run is set aside.
};

struct Loss {
    torch::Tensor total;
    NamedTensors parts;  ///< For the charts.
};

/// One optimiser's share of a step. A plain model has one; a GAN has two.
struct Phase {
    Optimizer* optimizer = nullptr;
    std::function<double(std::int64_t step)> rate;  ///< Steps count from 1.
    /// It may leave something in the batch for the next phase.
    std::function<Loss(std::vector<torch::Tensor>& batch)> loss;
    std::function<bool(std::int64_t step)> isDue;  ///< If empty, it always is.
};

enum class SaveReason : std::uint8_t { Checkpoint, Best };

struct StartingPoint {
    Message description;
    bool isTrained = false;  ///< If so, it is scored before the first step.
    std::int64_t step = 0;   ///< Above 0 for another tool's run that is taken over.
};

/// What a task gives the trainer. The trainer owns the loop, the backward pass and the records.
class Learner {
public:
    using KeepGoing = std::function<bool()>;

    virtual ~Learner() = default;

    virtual const SampleSource& samples() const = 0;
    /// Once for each batch, on the device, before the phases. `position` counts the samples before
    /// it.
    virtual void prepare(std::vector<torch::Tensor>& /*batch*/, std::uint64_t /*position*/) {}
    virtual std::vector<Phase> phases() = 0;
    virtual void afterStep() {}

    /// Loads the weights that the config names, if any. It is not called when a run resumes.
    virtual StartingPoint initialise() = 0;
    /// Every tensor that training changes, itself and not a copy, in named groups.
    virtual std::map<std::string, NamedTensors> state() = 0;
    /// Writes weights as the task's own tool would name them.
    virtual void saveWeights(const fs::path& runFolder, SaveReason reason, std::int64_t step) = 0;

    /// What validate() measures. Baselines are known once it has run.
    virtual std::vector<ScoreInfo> scores() const = 0;
    /// In the order of scores(), or nothing if `keepGoing` said no.
    virtual std::optional<std::vector<double>> validate(const fs::path& runFolder,
                                                        std::int64_t step,
                                                        const KeepGoing& keepGoing) = 0;
    virtual std::vector<Preview> previews() = 0;
};

}  // namespace sharpbox
