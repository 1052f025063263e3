#include "core/det/nn/learner.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/det/architecture.h"
#include "core/det/nn/losses.h"
#include "core/det/nn/model.h"
#include "core/det/schedule.h"
#include "core/engine/device.h"
#include "core/weights/pdparams_file.h"

namespace sharpbox::det {
namespace {

std::shared_ptr<DbNet> seededNetwork(const Options& options, torch::Device device) {
    auto network = std::make_shared<DbNet>(networkOf(options));
    network->randomise(seededGenerator(torch::kCPU, options.integer("Global.seed")));
    placeOn(*network, device);
    return network;
}

OptimizerSettings optimizerSettings(const Options& options) {
    const bool isAdam = options.text("Optimizer.name") == "Adam";
    OptimizerSettings settings{
        isAdam ? OptimizerSettings::Method::Adam : OptimizerSettings::Method::Momentum,
        options.real(isAdam ? "Optimizer.beta1" : "Optimizer.momentum"),
        options.real("Optimizer.beta2"), options.real("Optimizer.epsilon"),
        options.real(options.isSet("Optimizer.regularizer.factor") ? "Optimizer.regularizer.factor"
                                                                   : "Optimizer.weight_decay")};
    if (networkOf(options).backbone == "PPLCNetV3") {
        settings.ruleFor =
            [affineRate = options.real("Architecture.Backbone.lab_lr")](const std::string& name) {
                return ParameterRule{name.find(".lab.") != std::string::npos ? affineRate : 1,
                                     name.find(".bn.") == std::string::npos};
            };
    }
    return settings;
}

std::int64_t stepsIn(std::uint64_t samples, const Options& options) {
    const std::int64_t each = options.integer("Train.loader.batch_size_per_card") *
                              options.integer("sharpbox.accumulation_steps");
    return std::max<std::int64_t>(1, (static_cast<std::int64_t>(samples) +
                                      (options.flag("Train.loader.drop_last") ? 0 : each - 1)) /
                                         each);
}

}  // namespace

DbLearner::DbLearner(const Options& options, Data data, torch::Device device, RunLog& log,
                     const TrainControl& control)
    : options_(&options),
      log_(&log),
      control_(&control),
      crops_(std::move(data.training), options),
      stepsPerEpoch_(stepsIn(crops_.size(), options)),
      validation_(std::move(data.validation)),
      validationName_(std::move(data.validationName)),
      network_(seededNetwork(options, device)),
      optimizer_(*network_, optimizerSettings(options)),
      detector_(detectorOf(network_, options, device)),
      previewer_(validation_, detector_.resize) {}

std::vector<Phase> DbLearner::phases() {
    const Schedule schedule(*options_, stepsPerEpoch_);
    const DbLoss loss{options_->text("Loss.main_loss_type") == "BCELoss",
                      options_->flag("Loss.balance_loss"),
                      options_->real("Loss.ohem_ratio"),
                      options_->real("Loss.alpha"),
                      options_->real("Loss.beta"),
                      options_->real("Architecture.Head.k")};
    return {{&optimizer_, [schedule](std::int64_t step) { return schedule.rate(step); },
             [this, loss, rule = Normalisation::of(*options_, "Train")](
                 const std::vector<torch::Tensor>& batch) {
                 if (!network_->is_training()) network_->train();
                 const DbLoss::Parts parts =
                     loss(network_->bothMaps(normalised(batch[0], rule)), batch[1]);
                 const torch::Tensor total = parts.text + parts.threshold + parts.binary;
                 return Loss{total,
                             {{"loss", total},
                              {"loss_shrink_maps", parts.text},
                              {"loss_threshold_maps", parts.threshold},
                              {"loss_binary_maps", parts.binary}}};
             }}};
}

StartingPoint DbLearner::initialise() {
    const NetworkSpec spec = networkOf(*options_);
    const bool isCheckpoint = options_->isSet(kCheckpointsKey);
    const std::string key = isCheckpoint ? kCheckpointsKey : kPretrainedKey;
    if (!options_->isSet(key)) return {msg("%1 starts from random weights.", describe(spec))};

    const Weights weights = readWeights(obtainWeights(*options_, key, *log_, *control_));
    const LoadReport report =
        loadWeights(weights, *network_, Normalisation::of(*options_, "Train").isRgb);
    const bool isWhole = coversDetector(report);
    if (report.matched == 0 || (isCheckpoint && !isWhole)) failMismatch(weights, spec, report);
    requireFinite(tensorsOf(*network_), weights.file);
    const auto held = detectNetwork(weights.arrays);
    const auto isBackbone = [](const std::string& name) {
        return name.starts_with("backbone.") && !name.starts_with("backbone.res2a.short.");
    };
    if (!isWhole &&
        (held || !report.misshapen.empty() || std::ranges::any_of(report.missing, isBackbone))) {
        log_->report(options_->warning(
            key,
            msg("Tensors that do not fit keep random values, first %1.", report.firstMismatch()),
            held ? msg("The file holds %1. Make Architecture say so.", describe(*held))
                 : Message()));
    }
    const std::string source =
        toUtf8(weights.file.filename()) + (weights.section.empty() ? "" : ", " + weights.section);
    return {msg("%1 starts from %2 (%3): %4 of %5 tensors matched.", describe(spec),
                key.substr(key.find('.') + 1), source, report.matched, tensorsOf(*network_).size()),
            isWhole, isCheckpoint ? stepOfCheckpoint(weights.file) : 0};
}

std::int64_t DbLearner::stepOfCheckpoint(const fs::path& weights) {
    const fs::path states = fs::path(weights).replace_extension(".states");
    const std::int64_t epoch = isFile(states) ? readPaddleProgress(states).epoch : 0;
    log_->report(options_->warning(kCheckpointsKey,
                                   msg("No Sharpbox training state belongs to this checkpoint, so "
                                       "the optimiser starts afresh, after epoch %1.",
                                       epoch)));
    return epoch * stepsPerEpoch_;
}

std::map<std::string, NamedTensors> DbLearner::state() {
    return {{"network", tensorsOf(*network_)}, {"optimizer", optimizer_.state()}};
}

void DbLearner::saveWeights(const fs::path& runFolder, SaveReason reason, std::int64_t step) {
    const NamedArrays arrays = toArrays(tensorsOf(*network_));
    const auto write = [&](const std::string& prefix) {
        writePdparams(runFolder / (prefix + ".pdparams"), arrays);
        writePaddleProgress(runFolder / (prefix + ".states"), {step / stepsPerEpoch_, step});
    };
    write(reason == SaveReason::Best ? "best_accuracy" : "latest");
    if (reason == SaveReason::Checkpoint && step > 0 &&
        step % (stepsPerEpoch_ * options_->integer("Global.save_epoch_step")) == 0) {
        write(std::format("iter_epoch_{}", step / stepsPerEpoch_));
    }
}

std::vector<ScoreInfo> DbLearner::scores() const {
    const PostProcess& boxes = detector_.postProcess;
    const std::string method =
        std::format("{}, at {} / {} / {}", validationName_, boxes.regions.threshold,
                    boxes.lowestScore(), boxes.unclipRatio);
    std::vector<ScoreInfo> scores = {{"hmean", "Hmean", "", method},
                                     {"precision", "Precision", "", method},
                                     {"recall", "Recall", "", method}};
    std::iter_swap(
        scores.begin(),
        std::ranges::find(scores, options_->text("Metric.main_indicator"), &ScoreInfo::name));
    return scores;
}

std::optional<std::vector<double>> DbLearner::validate(const fs::path& /*runFolder*/,
                                                       std::int64_t /*step*/,
                                                       const KeepGoing& keepGoing) {
    const std::optional<Tally> tally =
        evaluate(detector_, validation_, [&](size_t /*done*/) { return keepGoing(); });
    if (!tally) return std::nullopt;
    const std::map<std::string, double> byName = {
        {"hmean", tally->hmean()}, {"precision", tally->precision()}, {"recall", tally->recall()}};
    std::vector<double> values;
    for (const ScoreInfo& score : scores()) values.push_back(byName.at(score.name));
    return values;
}

}  // namespace sharpbox::det
