#include "core/sr/nn/learner.h"

#include <format>
#include <map>

#include <ATen/CPUGeneratorImpl.h>

#include "core/engine/device.h"
#include "core/sr/nn/losses.h"
#include "core/sr/nn/model.h"
#include "core/sr/schedule.h"
#include "core/weights/pth_file.h"

namespace sharpbox::sr {
namespace {

std::shared_ptr<Generator> seededGenerator(const Options& options, torch::Device device) {
    auto network = makeGenerator(Architecture::fromOptions(options));
    network->randomise(at::make_generator<at::CPUGeneratorImpl>(options.integer("manual_seed")));
    placeOn(*network, device);
    return network;
}

OptimizerSettings optimizerSettings(const Options& options) {
    const bool decoupled = options.text("train.optim_g.type") == "AdamW";
    const std::vector<double> betas = options.reals("train.optim_g.betas");
    return {decoupled ? OptimizerSettings::Method::AdamW : OptimizerSettings::Method::Adam,
            betas[0], betas[1], options.real("train.optim_g.eps"),
            options.value("train.optim_g.weight_decay").toReal().value_or(decoupled ? 0.01 : 0)};
}

torch::Tensor toRgb(const torch::Tensor& bgr) {
    return bgr.flip(1);
}

}  // namespace

PixelLearner::PixelLearner(const Options& options, Data data, torch::Device device, RunLog& log)
    : options_(&options),
      log_(&log),
      architecture_(Architecture::fromOptions(options)),
      averageDecay_(options.real("train.ema_decay")),
      patches_(std::move(data.training), options),
      validator_(std::move(data.validation), options),
      network_(seededGenerator(options, device)),
      average_(averageDecay_ > 0 ? seededGenerator(options, device) : nullptr),
      optimizer_(*network_, optimizerSettings(options)),
      upscaler_(upscalerOf(average_ ? average_ : network_, architecture_, device)) {}

std::vector<Phase> PixelLearner::phases() {
    const Schedule schedule(*options_, options_->real("train.optim_g.lr"));
    const PixelLoss pixelLoss{options_->text("train.pixel_opt.type"),
                              options_->real("train.pixel_opt.loss_weight"),
                              options_->text("train.pixel_opt.reduction") == "sum",
                              options_->real("train.pixel_opt.eps")};
    return {{&optimizer_, [schedule](std::int64_t step) { return schedule.rate(step); },
             [this, pixelLoss](const std::vector<torch::Tensor>& batch) {
                 const torch::Tensor loss =
                     pixelLoss(network_->forward(toRgb(batch[0])), toRgb(batch[1]));
                 return Loss{loss, {{"l_pix", loss}}};
             }}};
}

void PixelLearner::afterStep() {
    if (average_) updateAverage(*average_, *network_, averageDecay_);
}

StartingPoint PixelLearner::initialise() {
    const fs::path file = options_->path("path.pretrain_network_g");
    if (file.empty()) return {msg("%1 starts from random weights.", architecture_.description())};

    // An explicit null means that the tensors have no wrapper.
    const bool keyIsNull = options_->values().find("path.param_key_g") != nullptr &&
                           !options_->isSet("path.param_key_g");
    const std::string key = keyIsNull ? "" : options_->text("path.param_key_g");
    const GeneratorWeights weights = readGeneratorWeights(file, key);
    if (weights.key != key && options_->isSet("path.param_key_g")) {
        log_->report(
            options_->warning("path.param_key_g",
                              msg("The file has no \"%1\", so \"%2\" is used.", key, weights.key)));
    }
    const LoadReport report = loadPretrained(weights);
    requireFinite(tensorsOf(*network_), file);
    if (average_) {
        // As in BasicSR, the average goes on from the file's own average, if it has one.
        loadArrays(weights.arrays, tensorsOf(*average_));
        if (weights.key != "params_ema")
            loadArrays(readGeneratorWeights(file).arrays, tensorsOf(*average_));
    }
    return {msg("%1 starts from %2: %3 of %4 tensors matched.", architecture_.description(),
                file.filename(), report.matched, tensorsOf(*network_).size()),
            true};
}

LoadReport PixelLearner::loadPretrained(const GeneratorWeights& weights) {
    const LoadReport report = loadArrays(weights.arrays, tensorsOf(*network_));
    if (report.isExact()) return report;
    if (report.matched > 0 && !options_->flag("path.strict_load_g")) {
        log_->report(options_->warning(
            "path.pretrain_network_g",
            msg("Tensors that do not fit keep random values, first %1.", report.firstMismatch())));
        return report;
    }
    throw Error(
        msg("The file holds %1, but the config describes %2. They differ at %3.",
            detectArchitecture(weights).description(), architecture_.description(),
            report.firstMismatch()),
        options_->locate("path.pretrain_network_g"),
        msg("Make network_g match the file, or set strict_load_g to false to load what fits."));
}

std::map<std::string, NamedTensors> PixelLearner::state() {
    return {{"net_g", tensorsOf(*network_)},
            {"net_g_ema", average_ ? tensorsOf(*average_) : NamedTensors()},
            {"optim_g", optimizer_.state()}};
}

void PixelLearner::saveWeights(const fs::path& runFolder, SaveReason reason, std::int64_t step) {
    PthFile contents{{{"params", toArrays(tensorsOf(*network_))}}};
    if (average_) contents.groups["params_ema"] = toArrays(tensorsOf(*average_));
    if (architecture_.activation != "prelu")
        contents.texts[kActivationKey] = architecture_.activation;
    const auto write = [&](const auto& label) {
        writePth(runFolder / "models" / std::format("net_g_{}.pth", label), contents);
    };
    if (reason == SaveReason::Best) {
        write("best");
    } else {
        write(step);
        write("latest");
    }
}

std::optional<std::vector<double>> PixelLearner::validate(const fs::path& runFolder,
                                                          std::int64_t step,
                                                          const KeepGoing& keepGoing) {
    return validator_.validate(
        upscaler_, options_->flag("val.save_img") ? runFolder / "visualization" : fs::path(), step,
        keepGoing);
}

}  // namespace sharpbox::sr
