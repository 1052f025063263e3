#include "core/det/nn/training/learner.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/base/files.h"
#include "core/data/set_names.h"
#include "core/det/config/advice.h"
#include "core/det/config/schedule.h"
#include "core/det/models/network_spec.h"
#include "core/det/nn/losses/losses.h"
#include "core/det/nn/model.h"
#include "core/det/nn/onnx_import.h"
#include "core/det/reading/box_reader.h"
#include "core/engine/device.h"
#include "core/weights/onnx_file.h"
#include "core/weights/pdparams_file.h"

namespace sharpbox::det {
namespace {

std::shared_ptr<DbNet> seededNetwork(const Options& options, torch::Device device) {
    auto network = std::make_shared<DbNet>(networkOf(options));
    network->randomise(seededGenerator(torch::kCPU, options.integer("Global.seed")));
    placeOn(*network, device);
    return network;
}

OptimizerSettings optimizerSettings(const Options& options, const DbNet& network) {
    const bool isAdam = options.text("Optimizer.name") == "Adam";
    OptimizerSettings settings{
        isAdam ? OptimizerSettings::Method::Adam : OptimizerSettings::Method::Momentum,
        options.real(isAdam ? "Optimizer.beta1" : "Optimizer.momentum"),
        options.real("Optimizer.beta2"), options.real("Optimizer.epsilon"),
        options.real(options.isSet("Optimizer.regularizer.factor") ? "Optimizer.regularizer.factor"
                                                                   : "Optimizer.weight_decay")};
    settings.ruleFor = [&network](const std::string& name) { return network.ruleFor(name); };
    return settings;
}

std::int64_t stepsIn(std::uint64_t samples, const Options& options, int replicas) {
    const std::int64_t each = replicas * options.integer("Train.loader.batch_size_per_card") *
                              options.integer("sharpbox.accumulation_steps");
    return std::max<std::int64_t>(1, (static_cast<std::int64_t>(samples) +
                                      (options.flag("Train.loader.drop_last") ? 0 : each - 1)) /
                                         each);
}

PaddleProgress progressOf(const fs::path& weights) {
    const fs::path states = fs::path(weights).replace_extension(".states");
    return isFile(states) ? readPaddleProgress(states) : PaddleProgress();
}

/// The heads that the starting weights lack begin with a flat map. Random ones would at once pull
/// the rest of the network away from what it knows.
void quietenMissingHeads(const DbNet& network, const LoadReport& report) {
    const torch::NoGradGuard noGradients;
    const auto parameters = network.named_parameters();
    for (const std::string& name : report.missing) {
        if (name.ends_with(".conv3.weight")) parameters[name].zero_();
    }
}

Loss lossOf(const DbNet::Maps& maps, const DbTargets& targets, const DbLoss& loss,
            const std::array<double, 3>& auxiliaryWeights) {
    const DbLoss::Parts parts = loss(maps.main, targets);
    NamedTensors shown = {{"loss_shrink_maps", parts.text},
                          {"loss_threshold_maps", parts.threshold},
                          {"loss_binary_maps", parts.binary}};
    if (parts.cbn.defined()) shown.emplace_back("loss_cbn", parts.cbn);
    torch::Tensor total = parts.total();
    for (size_t level = 0; level < maps.auxiliary.size(); ++level) {
        if (!maps.auxiliary[level].text.defined()) continue;
        shown.emplace_back(std::format("loss_aux_maps_p{}", level + 2),
                           loss(maps.auxiliary[level], targets).total());
        total = total + auxiliaryWeights[level] * shown.back().second;
    }
    shown.emplace(shown.begin(), "loss", total);
    return {total, shown};
}

}  // namespace

DbLearner::DbLearner(const Options& options, Data data, torch::Device device, int replicas,
                     RunLog& log, const Pulse& pulse)
    : options_(&options),
      log_(&log),
      pulse_(pulse),
      crops_(std::move(data.training), options),
      stepsPerEpoch_(stepsIn(crops_.size(), options, replicas)),
      validation_(std::move(data.validation)),
      validationName_(std::move(data.validationName)),
      validatesOnTraining_(data.validatesOnTraining),
      network_(seededNetwork(options, device)),
      ema_(options.flag("Global.use_ema") ? seededNetwork(options, device) : nullptr),
      optimizer_(*network_, optimizerSettings(options, *network_)),
      detector_(detectorOf(result(), options, device)),
      previewer_(validation_, detector_.resize) {
    if (options.flag(kFreezeNormsKey)) network_->freezeNorms();
}

std::vector<Phase> DbLearner::phases() {
    const Schedule schedule(*options_, stepsPerEpoch_);
    std::array<double, 3> weights{};
    std::array<bool, 3> wanted{};
    for (size_t level = 0; level < weights.size(); ++level) {
        weights[level] = options_->real(std::format("Loss.aux_weight_p{}", level + 2));
        wanted[level] = weights[level] > 0;
    }
    return {{&optimizer_, [schedule](std::int64_t step) { return schedule.rate(step); },
             [this, weights, wanted, loss = DbLoss::of(*options_),
              rule = Normalisation::of(*options_, "Train")](const Tensors& batch) {
                 return lossOf(network_->trainingMaps(normalised(batch[0], rule), wanted), batch[1],
                               loss, weights);
             }}};
}

void DbLearner::afterStep(std::int64_t step) {
    if (ema_) updateEma(*ema_, *network_, emaDecayAt(*options_, step));
}

void DbLearner::calibrateNorms() {
    constexpr size_t kCrops = 24;
    const Normalisation rule = Normalisation::of(*options_, "Train");
    const torch::Device device = network_->parameters().front().device();
    network_->calibrateNorms(kCrops, [&](size_t i) {
        pulse_(i, kCrops);
        const cv::Mat crop = crops_.sample(i, i * crops_.size() / kCrops).front();
        return normalised(stackImages({crop}).to(device), rule);
    });
}

StartingPoint DbLearner::initialise() {
    const std::string key = options_->isSet(kCheckpointsKey) ? kCheckpointsKey : kPretrainedKey;
    if (!options_->isSet(key))
        return {msg("%1 starts from random weights.", describe(networkOf(*options_)))};
    StartingPoint start = startFrom(obtainWeights(*options_, key, *log_, pulse_), key);
    if (key == kCheckpointsKey) {
        log_->report(
            options_->warning(key, msg("This checkpoint has neither a .pdopt file nor a Sharpbox "
                                       "state, so the optimiser starts afresh, after epoch %1.",
                                       start.step / stepsPerEpoch_)));
    }
    return start;
}

StartingPoint DbLearner::startFrom(const fs::path& file, const std::string& key) {
    const NetworkSpec spec = networkOf(*options_);
    const bool isCheckpoint = key == kCheckpointsKey;
    const bool isOnnx = isOnnxName(file) && !isCheckpoint;
    const Weights weights = isOnnx ? weightsFromOnnx(file, spec) : readWeights(file);
    const LoadReport report =
        loadWeights(weights, *network_, Normalisation::of(*options_, "Train").isRgb);
    const bool isWhole = coversDetector(report);
    // A backbone of another width would keep next to nothing of the file.
    const bool isOtherBackbone = std::ranges::any_of(
        report.misshapen, [](const std::string& name) { return name.starts_with("backbone."); });
    if (report.matched == 0 || isOtherBackbone || (isCheckpoint && !isWhole))
        failMismatch(weights, spec, report);
    requireFinite(tensorsOf(*network_), weights.file);
    if (isWhole) quietenMissingHeads(*network_, report);
    if (isOnnx) calibrateNorms();
    if (ema_) updateEma(*ema_, *network_, 0);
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
            isWhole, isCheckpoint ? progressOf(file).epoch * stepsPerEpoch_ : 0};
}

StartingPoint DbLearner::takeOver(const fs::path& checkpoint) {
    if (checkpoint.extension() != ".pdparams") {
        throw Error(msg("Sharpbox did not write this training state, and cannot resume from it."),
                    {checkpoint}, msg("Start a run with another name from that run's weights."));
    }
    StartingPoint start = startFrom(checkpoint, kCheckpointsKey);
    const fs::path moments = fs::path(checkpoint).replace_extension(".pdopt");
    NamedTensors tensors = optimizer_.state();
    // The count of steps so far, which PaddleOCR did not always record.
    tensors.front().second.fill_(
        std::max({progressOf(checkpoint).step, start.step, std::int64_t{1}}));
    tensors.erase(tensors.begin());
    LoadReport report = loadArrays(readPaddleMoments(moments, checkpoint), tensors);
    // Paddle keeps nothing for a parameter that never had a gradient.
    std::erase_if(report.missing, [](const std::string& name) {
        return name.starts_with("head.aux_") || name.find(".act.lab.") != std::string::npos;
    });
    if (!report.missing.empty() || !report.misshapen.empty()) {
        throw Error(msg("PaddleOCR's optimiser does not fit the config, first at %1.",
                        report.firstMismatch()),
                    {moments},
                    msg("Use the config that this run was trained with, or remove this file to go "
                        "on with a new optimiser."));
    }
    requireFinite(tensors, moments);

    start.description = msg("%1 goes on from PaddleOCR's %2, with its optimiser.",
                            describe(networkOf(*options_)), checkpoint.filename());
    return start;
}

TensorGroups DbLearner::state() {
    TensorGroups groups = {{"network", tensorsOf(*network_)}, {"optimizer", optimizer_.state()}};
    if (ema_) groups["ema"] = tensorsOf(*ema_);
    return groups;
}

FileJobs DbLearner::weightFiles(const fs::path& runFolder, SaveReason reason, std::int64_t step) {
    const auto arrays = std::make_shared<const NamedArrays>(toArrays(tensorsOf(*result())));
    FileJobs jobs;
    const auto add = [&](const std::string& prefix) {
        jobs.emplace_back([arrays, stem = runFolder / prefix,
                           progress = PaddleProgress{step / stepsPerEpoch_, step}] {
            // PaddleOCR's optimiser, from before the run was taken over, is not that of these
            // weights.
            std::error_code ignored;
            for (const char* ending : {".pdopt", ".pdema"})
                fs::remove(fs::path(stem) += ending, ignored);
            writePdparams(fs::path(stem) += ".pdparams", *arrays);
            writePaddleProgress(fs::path(stem) += ".states", progress);
        });
    };
    add(reason == SaveReason::Best ? "best_accuracy" : "latest");
    if (reason == SaveReason::Checkpoint && step > 0 &&
        step % (stepsPerEpoch_ * options_->integer("Global.save_epoch_step")) == 0) {
        add(std::format("iter_epoch_{}", step / stepsPerEpoch_));
    }
    return jobs;
}

RunWeights DbLearner::weightsIn(const fs::path& runFolder) const {
    RunWeights weights;
    for (const std::string ending : {".pdparams", ".states", ".pdopt", ".pdema"}) {
        for (const auto& [epoch, file] : listNumbered(runFolder, "iter_epoch_", ending))
            weights.numbered.push_back({epoch * stepsPerEpoch_, file});
        weights.latest.push_back(runFolder / ("latest" + ending));
        weights.best.push_back(runFolder / ("best_accuracy" + ending));
    }
    return weights;
}

std::vector<StateFile> DbLearner::numberedWeights(const fs::path& runFolder) const {
    std::vector<StateFile> files;
    for (const char* ending : {".pdparams", ".states"}) {
        for (const auto& [epoch, file] : listNumbered(runFolder, "iter_epoch_", ending)) {
            const bool isPaddles = isFile(fs::path(file).replace_extension(".pdopt"));
            if (!isPaddles) files.push_back({epoch * stepsPerEpoch_, file});
        }
    }
    return files;
}

std::vector<ScoreInfo> DbLearner::scores() const {
    const PostProcess& boxes = detector_.postProcess;
    const auto shortest = [](auto number) { return std::format("{}", number); };
    const auto worded = [&](auto words) {
        return words(titleOfSet(validationName_), shortest(boxes.regions.threshold),
                     shortest(boxes.lowestScore()), shortest(boxes.unclipRatio));
    };
    // States store the short form, to tell whether their best score still counts.
    const Message method = byInterface(
        worded([](const auto&... parts) { return msg("%1, at %2 / %3 / %4", parts...); }),
        worded([](const auto&... parts) {
            return msg("%1, with thresh %2, box_thresh %3 and unclip_ratio %4", parts...);
        }));
    std::vector<ScoreInfo> scores = {{"hmean", "Hmean", "", method},
                                     {"precision", "Precision", "", method},
                                     {"recall", "Recall", "", method}};
    for (ScoreInfo& each : scores) each.isOnTrainingImages = validatesOnTraining_;
    std::iter_swap(
        scores.begin(),
        std::ranges::find(scores, options_->text("Metric.main_indicator"), &ScoreInfo::name));
    return scores;
}

std::vector<double> DbLearner::validate(const fs::path& /*runFolder*/, std::int64_t /*step*/,
                                        const Pulse& pulse) {
    return score(detector_, pulse);
}

std::vector<double> DbLearner::validateOnCpu(const fs::path& /*runFolder*/, std::int64_t /*step*/,
                                             const Pulse& pulse) {
    const auto copy = seededNetwork(*options_, torch::kCPU);
    loadArrays(toArrays(tensorsOf(*result())), tensorsOf(*copy));
    return score(detectorOf(copy, *options_, torch::kCPU), pulse);
}

std::vector<double> DbLearner::score(const Detector& detector, const Pulse& pulse) {
    CutOff cutOff;
    const Tally tally = evaluate(detector, nullptr, validation_, cutOff, pulse);
    // An untrained network's map is full of specks, and losing some of those costs nothing.
    if (cutOff.boxes > 0 && tally.precision() > 0.5 && !std::exchange(hasReportedCap_, true))
        log_->post(cutOff.problems(*options_).front());
    stages_ = tally.hits == 0 ? measureStages(detector, validation_) : NamedValues();
    const std::map<std::string, double> byName = {
        {"hmean", tally.hmean()}, {"precision", tally.precision()}, {"recall", tally.recall()}};
    std::vector<double> values;
    for (const ScoreInfo& each : scores()) values.push_back(byName.at(each.name));
    return values;
}

}  // namespace sharpbox::det
