#include <format>

#include "app/cli/commands.h"
#include "core/weights/onnx_file.h"

namespace sharpbox::cli {

int exportModel(const DetectorFlags& flags, Console& console) {
    const fs::path output = fromUtf8(flags.output);
    const std::string ending = lowerExtension(output);
    if (!isOnnxName(output) && ending != ".pth" && ending != ".safetensors" &&
        ending != ".pdparams") {
        throw UsageError(msg("The name's ending is not a format of models."), {output},
                         msg("End it in .onnx, .pth, .safetensors or .pdparams."));
    }
    const double difference = exportDetector(flags, console);
    return console.finish(
        {{"out", flags.output}, {"difference", difference}},
        isOnnxName(output)
            ? std::format("Wrote {}. Run at two sizes, it is within {:.1e} of the trained model.",
                          flags.output, difference)
            : std::format("Wrote {}. It reads back exactly.", flags.output));
}

}  // namespace sharpbox::cli
