#include "core/sr/nn/model.h"

#include <algorithm>
#include <cmath>

#include "core/compute/memory.h"
#include "core/engine/device.h"
#include "core/engine/tensors.h"

namespace sharpbox::sr {

std::shared_ptr<Network> makeGenerator(const Architecture& architecture) {
    const auto& [type, scale, features, depth, growth, activation, channels, doublings] =
        architecture;
    return type == Architecture::Type::Rrdb
               ? makeRrdbNet(channels, architecture.inputMultiple(), doublings, features, depth,
                             growth)
               : makeCompactNet(channels, scale, features, depth, activation);
}

Upscaler upscalerOf(std::shared_ptr<Network> network, const Architecture& architecture,
                    torch::Device device) {
    const double fitting =
        std::sqrt(static_cast<double>(workingBytes(device)) / architecture.bytesPerPixel());
    // Beyond this, larger tiles save little, and a stop would wait long for one.
    const double largest = device.is_cpu() ? 512 : 1024;
    const int tile =
        static_cast<int>(std::clamp(fitting - 2 * architecture.tilePadding(), 64.0, largest)) / 32 *
        32;
    return {
        architecture.scale,
        architecture.inputMultiple(),
        architecture.tilePadding(),
        [network = std::move(network), device](const cv::Mat& bgr) {
            const torch::NoGradGuard noGradients;
            const MemoryScope reuse(torch::kCPU);
            return toFloatImage(network->forward(stackImages({bgr}).to(device).flip(1))[0].flip(0));
        },
        architecture.channels,
        tile};
}

}  // namespace sharpbox::sr
