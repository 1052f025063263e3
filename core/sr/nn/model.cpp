#include "core/sr/nn/model.h"

#include <algorithm>
#include <cmath>

#include "core/compute/memory.h"
#include "core/compute/modes.h"
#include "core/engine/device.h"
#include "core/engine/tensors.h"

namespace sharpbox::sr {

Upscaler upscalerOf(std::shared_ptr<Network> network, const Architecture& architecture,
                    torch::Device device) {
    const GeneratorTraits traits = architecture.traits();
    const double fitting =
        std::sqrt(static_cast<double>(workingBytes(device)) / traits.bytesPerPixel);
    // Beyond this, larger tiles save little, and a stop would wait long for one.
    // Two of 544 cover a frame's 1,080 rows.
    // A network that pools gives another result for any tile, so it gets the largest that fits.
    const double largest = traits.seesWholeImage ? 4096 : device.is_cpu() ? 544 : 1024;
    const int tile =
        static_cast<int>(std::clamp(fitting - 2 * traits.tilePadding, 64.0, largest)) / 32 * 32;
    return {architecture.scale(),
            1,
            traits.tilePadding,
            [network = std::move(network), device](const cv::Mat& bgr) {
                const Evaluating inference(*network);
                const MemoryScope reuse(torch::kCPU);
                return toFloatImage(network->forward(stackImages({bgr}).to(device).flip(1))[0],
                                    true);
            },
            architecture.channels(),
            tile,
            traits.inputMultiple,
            traits.smallestSide};
}

}  // namespace sharpbox::sr
