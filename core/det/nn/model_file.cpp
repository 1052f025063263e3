#include "core/det/nn/model_file.h"

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/det/data/demo_images.h"
#include "core/det/inference/onnx_detector.h"
#include "core/det/models/network_spec.h"
#include "core/det/models/published.h"
#include "core/det/nn/model.h"
#include "core/det/nn/onnx_import.h"
#include "core/engine/device.h"
#include "core/engine/export/graph_export.h"
#include "core/weights/weights_file.h"

namespace sharpbox::det {
namespace {

/// The config's, or else the one that the file shows.
std::optional<NetworkSpec> networkFor(const Weights& weights, const Options& options) {
    return options.isSet("Architecture.Backbone.name") ? networkOf(options)
                                                       : detectNetwork(weights.arrays);
}

std::shared_ptr<DbNet> loadNetwork(const Weights& weights, const std::optional<NetworkSpec>& spec) {
    if (!spec) {
        throw Error(msg("These weights are not a whole detector that Sharpbox supports."),
                    {weights.file},
                    msg("Use a PP-OCR detector, or a DB model with one of these backbones: %1. Any "
                        "other DB model can be opened as ONNX.",
                        join(namesOf(backboneKinds()), ", ")));
    }
    auto network = std::make_shared<DbNet>(*spec);
    if (const LoadReport report = loadWeights(weights, *network, false); !coversDetector(report))
        failMismatch(weights, *spec, report);
    requireFinite(tensorsOf(*network), weights.file);

    return network;
}

GraphExport graphOf(const std::shared_ptr<DbNet>& network, const Options& options) {
    setEvaluationMode(*network);
    // With paddle2onnx's name for the input, which some deployments have written in.
    GraphExport request{
        [network](const torch::Tensor& images) { return network->probabilities(images); },
        "x",
        "maps",
        {},
        metadataFor(options)};
    // Pictures of text, since on a blank one any two detectors agree.
    for (const cv::Size size : {cv::Size(256, 320), cv::Size(448, 288)}) {
        cv::Mat picture;
        cv::resize(demoImage(request.trials.size()).image, picture, size);
        request.trials.push_back(
            normalised(stackImages({picture}), Normalisation::of(options, "Eval")));
    }
    return request;
}

/// Our own kernels are quicker than OpenCV's. Null unless the model is one that we can rebuild, and
/// that then gives the file's own map.
std::shared_ptr<DbNet> rebuilt(const OnnxModel& model) try {
    const auto spec = model.fixedSize().empty() ? networkIn(model.file()) : std::nullopt;
    return spec ? loadNetwork(weightsFromOnnx(model.file(), *spec), spec) : nullptr;
} catch (const Error&) {
    return nullptr;
}

Detector openOnnx(const fs::path& file, const Options& options) {
    const auto model = std::make_shared<OnnxModel>(file);
    const auto network = rebuilt(*model);
    if (!network) return onnxDetector(model, options);
    placeOn(*network, torch::kCPU);
    setEvaluationMode(*network);
    return detectorOf(network, options, torch::kCPU);
}

std::shared_ptr<DbNet> networkInOnnx(const fs::path& file) {
    const std::optional<NetworkSpec> spec = networkIn(file);
    if (!spec) failOnnxMismatch(file, readOnnxLayers(file), {});
    return loadNetwork(weightsFromOnnx(file, *spec), spec);
}

}  // namespace

Detector openModel(const fs::path& file, const Options& options) {
    if (isOnnxName(file)) return openOnnx(file, options);
    const torch::Device device = deviceOfRank(options, "Global.use_gpu", 0);
    const Weights weights = readWeights(file);
    const auto network = loadNetwork(weights, networkFor(weights, options));
    placeOn(*network, device);
    setEvaluationMode(*network);
    Detector detector = detectorOf(network, options, device);
    detector.probabilities =
        inInferenceScope(detector.probabilities, device, DeviceChoice::of(options));
    return detector;
}

double exportModel(const fs::path& file, const Options& options, const fs::path& output) {
    const bool isForPaddle = lowerExtension(output) == ".json";
    if (isOnnxName(file) && isForPaddle) {
        exportPaddleProgram(graphOf(networkInOnnx(file), options), output);
        return 0;
    }
    const Weights weights = readWeights(file);
    const auto network = loadNetwork(weights, networkFor(weights, options));
    if (isOnnxName(output)) return exportGraph(graphOf(network, options), output);
    if (isForPaddle) {
        exportPaddleProgram(graphOf(network, options), output);
    } else {
        writeWeightsFile(output, {{{"", weights.arrays}}});
    }
    return 0;
}

}  // namespace sharpbox::det
