#include "core/sr/nn/model.h"

#include "core/engine/tensors.h"

namespace sharpbox::sr {

std::shared_ptr<Generator> makeGenerator(const Architecture& architecture) {
    const auto& [type, scale, features, depth, growth, activation] = architecture;
    return type == Architecture::Type::Rrdb ? makeRrdbNet(scale, features, depth, growth)
                                            : makeCompactNet(scale, features, depth, activation);
}

Upscaler upscalerOf(std::shared_ptr<Generator> network, const Architecture& architecture,
                    torch::Device device) {
    return {
        architecture.scale, architecture.inputMultiple(), architecture.tilePadding(),
        [network = std::move(network), device](const cv::Mat& bgr) {
            const torch::NoGradGuard noGradients;
            return toFloatImage(network->forward(stackImages({bgr}).to(device).flip(1))[0].flip(0));
        }};
}

}  // namespace sharpbox::sr
