#pragma once

#include <map>
#include <memory>

#include "core/engine/learner.h"
#include "core/run/run_log.h"
#include "core/sr/architecture.h"
#include "core/sr/nn/networks.h"
#include "core/sr/patches.h"
#include "core/sr/validator.h"

namespace sharpbox::sr {

/// BasicSR's SRModel: one generator, a pixel loss, and optionally a moving average of the weights.
class PixelLearner : public Learner {
public:
    /// `options` and `log` must outlive it.
    PixelLearner(const Options& options, Data data, torch::Device device, RunLog& log);

    const SampleSource& samples() const override { return patches_; }
    std::vector<Phase> phases() override;
    void afterStep() override;
    StartingPoint initialise() override;
    std::map<std::string, NamedTensors> state() override;
    void saveWeights(const fs::path& runFolder, SaveReason reason, std::int64_t step) override;
    std::vector<ScoreInfo> scores() const override { return validator_.scores(); }
    std::optional<std::vector<double>> validate(const fs::path& runFolder, std::int64_t step,
                                                const KeepGoing& keepGoing) override;
    std::vector<Preview> previews() override { return validator_.previews(upscaler_); }

private:
    LoadReport loadPretrained(const GeneratorWeights& weights);

    const Options* options_;
    RunLog* log_;
    Architecture architecture_;
    double averageDecay_;
    PatchSource patches_;
    Validator validator_;
    std::shared_ptr<Generator> network_;
    std::shared_ptr<Generator> average_;  ///< Null without EMA.
    Optimizer optimizer_;
    Upscaler upscaler_;
};

}  // namespace sharpbox::sr
