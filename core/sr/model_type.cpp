#include "core/sr/model_type.h"

namespace sharpbox::sr {

ModelType ModelType::of(const Options& options) {
    const std::string name = options.text("model_type");
    const bool degrades = name.starts_with("RealESR") && options.flag("high_order_degradation");
    if (name == "RealESRGANModel") {
        return {true,
                false,
                degrades,
                true,
                options.flag("l1_gt_usm"),
                options.flag("percep_gt_usm"),
                options.flag("gan_gt_usm")};
    }
    const bool sharpens = degrades && options.flag("gt_usm");
    return {
        name.ends_with("GANModel"), name == "ESRGANModel", degrades, sharpens, sharpens, sharpens};
}

int cropSideOf(const Options& options) {
    return options.smallInteger(ModelType::of(options).degrades && options.isSet("gt_size")
                                    ? "gt_size"
                                    : "datasets.train.gt_size");
}

PixelFormat pixelFormatOf(const Options& options) {
    return options.integer("network_g.num_in_ch") == 1 ? PixelFormat::FullGrey
                                                       : PixelFormat::FullColour;
}

}  // namespace sharpbox::sr
