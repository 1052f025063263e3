#include "core/engine/export/graph_export.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/compute/modes.h"
#include "core/engine/export/ncnn_model.h"
#include "core/engine/export/onnx_writer.h"
#include "core/engine/export/paddle_writer.h"
#include "core/engine/tensors.h"
#include "core/weights/ncnn_file.h"

namespace sharpbox {
namespace {

using torch::Tensor;

// Of an output whose range is 1: a quarter of an 8-bit level, and what rounded weights may cost.
constexpr double kTolerance = 1e-3;
constexpr double kHalfTolerance = 0.03;

double checked(const ImageFunction& written, const GraphExport& request, const fs::path& file) {
    const torch::NoGradGuard noGradients;
    const PlainKernels asTraced;
    double largest = 0;
    for (const Tensor& input : request.trials) {
        const Tensor actual = written(input);
        const Tensor wanted = request.network(input);
        largest = actual.sizes() != wanted.sizes()
                      ? INFINITY
                      : std::max(largest,
                                 ((actual - wanted).abs().max() / wanted.abs().max().clamp_min(1))
                                     .nan_to_num(INFINITY)
                                     .item<double>());
    }
    if (largest <= (request.isHalf ? kHalfTolerance : kTolerance)) return largest;
    throw Error(msg("The exported model differs from the trained one by %1, so it was not written.",
                    largest),
                {file},
                request.isHalf
                    ? msg("Export it in 32 bits.")
                    : msg("Try an earlier checkpoint. If that fails too, please report it."));
}

}  // namespace

Tensor runOnnx(OnnxModel& model, const Tensor& input) {
    std::vector<cv::Mat> planes;
    cv::split(toFloatImage(input[0]), planes);
    cv::Mat result;
    cv::merge(model.run(planes), result);
    return stackImages({result});
}

void exportPaddleProgram(const GraphExport& request, const fs::path& file) {
    const PaddleProgram program = paddleProgramOf(
        traceOf(request.network, request.trials.at(0), request.trials.at(1)), request.inputName);
    writeFileAtomically(fs::path(file).replace_extension(".pdiparams"), program.parameters);
    writeFileAtomically(file, program.json);
}

double exportGraph(const GraphExport& request, const fs::path& file) {
    const Trace trace = traceOf(request.network, request.trials.at(0), request.trials.at(1));
    if (isNcnnName(file)) {
        const NcnnModel model = ncnnModelOf(trace, request.isHalf);
        const double difference =
            checked([&](const Tensor& input) { return runNcnnModel(model, input); }, request, file);
        writeFileAtomically(ncnnWeightsBeside(file), model.bin);
        writeFileAtomically(file, model.param);
        return difference;
    }
    OnnxGraph graph = onnxGraphOf(trace, request.inputName, request.isHalf);
    graph.nodes.back().output = request.outputName;
    graph.metadata = request.metadata;
    const std::string bytes = onnxBytes(graph);
    OnnxModel model(bytes, file);
    const double difference =
        checked([&](const Tensor& input) { return runOnnx(model, input); }, request, file);
    writeFileAtomically(file, bytes);
    return difference;
}

}  // namespace sharpbox
