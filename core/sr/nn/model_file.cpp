#include "core/sr/nn/model_file.h"

#include "core/engine/device.h"
#include "core/engine/tensors.h"
#include "core/sr/nn/model.h"

namespace sharpbox::sr {

Upscaler openModel(const fs::path& file, const std::string& device, const std::string& activation) {
    const torch::Device where = chooseDevice(device);
    const GeneratorWeights weights = readGeneratorWeights(file);
    Architecture architecture = detectArchitecture(weights);
    if (architecture.activation.empty()) architecture.activation = activation;
    if (architecture.activation.empty()) {
        throw Error(msg("These weights do not tell whether they use relu or leakyrelu."), {file},
                    msg("Say which with --act-type."));
    }
    const auto network = makeGenerator(architecture);
    const NamedTensors tensors = tensorsOf(*network);
    if (const LoadReport report = loadArrays(weights.arrays, tensors); !report.isExact()) {
        throw Error(
            msg("These weights resemble %1, but differ at %2.", architecture.description(),
                report.firstMismatch()),
            {file},
            msg("Use a colour RRDBNet or SRVGGNetCompact generator with BasicSR's tensor names."));
    }
    requireFinite(tensors, file);
    placeOn(*network, where);
    return upscalerOf(network, architecture, where);
}

}  // namespace sharpbox::sr
