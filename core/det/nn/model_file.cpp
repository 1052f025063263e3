#include "core/det/nn/model_file.h"

#include "core/det/architecture.h"
#include "core/det/nn/model.h"
#include "core/engine/device.h"

namespace sharpbox::det {

Detector openModel(const fs::path& file, const Options& options) {
    const std::string name = options.text("sharpbox.device");
    const torch::Device device =
        chooseDevice(name == "auto" && !options.flag("Global.use_gpu") ? "cpu" : name,
                     options.locate("sharpbox.device"));
    const Weights weights = readWeights(file);
    const auto spec = options.isSet("Architecture.Backbone.name") ? networkOf(options)
                                                                  : detectNetwork(weights.arrays);
    if (!spec) {
        throw Error(msg("These weights are not a whole detector that Sharpbox supports."), {file},
                    msg("Use a DB model with a MobileNetV3, PPLCNetV3 or ResNet backbone and a "
                        "DBFPN or RSEFPN neck."));
    }
    const auto network = std::make_shared<DbNet>(*spec);
    if (const LoadReport report = loadWeights(weights, *network, false); !coversDetector(report))
        failMismatch(weights, *spec, report);
    requireFinite(tensorsOf(*network), file);
    placeOn(*network, device);
    return detectorOf(network, options, device);
}

}  // namespace sharpbox::det
