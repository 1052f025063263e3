#pragma once

#include <map>
#include <memory>

#include "core/det/detector.h"
#include "core/det/nn/networks.h"
#include "core/det/previewer.h"
#include "core/det/samples.h"
#include "core/engine/learner.h"
#include "core/run/run_log.h"
#include "core/run/train_control.h"

namespace sharpbox::det {

class DbLearner : public Learner {
public:
    /// `options`, `log` and `control` must outlive it.
    DbLearner(const Options& options, Data data, torch::Device device, RunLog& log,
              const TrainControl& control);

    std::int64_t stepsPerEpoch() const { return stepsPerEpoch_; }

    const SampleSource& samples() const override { return crops_; }
    std::vector<Phase> phases() override;
    StartingPoint initialise() override;
    std::map<std::string, NamedTensors> state() override;
    void saveWeights(const fs::path& runFolder, SaveReason reason, std::int64_t step) override;
    std::vector<ScoreInfo> scores() const override;
    std::optional<std::vector<double>> validate(const fs::path& runFolder, std::int64_t step,
                                                const KeepGoing& keepGoing) override;
    std::vector<Preview> previews() override { return previewer_.previews(detector_); }

private:
    std::int64_t stepOfCheckpoint(const fs::path& weights);

    const Options* options_;
    RunLog* log_;
    const TrainControl* control_;
    CropSource crops_;
    std::int64_t stepsPerEpoch_;
    Images validation_;
    std::string validationName_;
    std::shared_ptr<DbNet> network_;
    Optimizer optimizer_;
    Detector detector_;
    Previewer previewer_;
};

}  // namespace sharpbox::det
