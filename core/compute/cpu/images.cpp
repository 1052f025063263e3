#include "core/compute/cpu/images.h"

#include <ATen/Version.h>

#include "core/compute/modes.h"
#include "core/compute/precision.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

/// From one pixel to the next, or 0 if the channels are not last or the pixels are not evenly
/// spaced. An axis of length 1 may have any stride.
Index pixelStrideOf(const Tensor& images) {
    if (images.size(1) > 1 && images.stride(1) != 1) return 0;
    Index stride = images.size(1);
    Index pixels = 1;
    for (const int axis : {3, 2, 0}) {
        if (images.size(axis) == 1) continue;
        if (pixels == 1) stride = images.stride(axis);
        if (images.stride(axis) != pixels * stride) return 0;
        pixels *= images.size(axis);
    }
    return stride >= images.size(1) ? stride : 0;
}

}  // namespace

bool isQuick(const Tensor& input) {
    // LibTorch's own test, which also obeys ATEN_CPU_CAPABILITY.
    static const bool hasAvx2 = at::get_cpu_capability().starts_with("AVX");
    return hasAvx2 && !PlainKernels::areWanted() && input.is_cpu() && input.dim() == 4 &&
           input.numel() > 0 && input.scalar_type() == torch::kFloat32 &&
           Autocast::current(torch::kCPU) == torch::kFloat32;
}

const Kernels& arithmetic() {
    static const Kernels& chosen =
        at::get_cpu_capability() == "AVX512" ? avx512Kernels() : avx2Kernels();
    return chosen;
}

bool hasChannelsLast(const Tensor& images) {
    return pixelStrideOf(images) > 0;
}

Tensor channelsLast(const Tensor& images) {
    const Tensor detached = images.detach();
    return hasChannelsLast(images) ? detached : imagesLike(images, images.size(1)).copy_(detached);
}

Tensor newImages(const Grid& grid, Index channels) {
    return torch::empty({grid.images, channels, grid.height, grid.width}, torch::kFloat32,
                        torch::MemoryFormat::ChannelsLast);
}

Tensor imagesLike(const Tensor& images, Index channels) {
    return newImages(gridOf(images), channels);
}

Grid gridOf(const Tensor& images) {
    return {images.size(0), images.size(2), images.size(3)};
}

Index pixelCountOf(const Tensor& images) {
    return images.numel() / images.size(1);
}

Pixels pixelsOf(const Tensor& images) {
    if (!images.defined()) return {};
    const Index stride = pixelStrideOf(images);
    TORCH_CHECK(stride > 0, "A quick path's images must have their channels last");
    return {images.data_ptr<float>(), stride};
}

float* floatsOf(const Tensor& tensor) {
    if (!tensor.defined()) return nullptr;
    TORCH_CHECK(tensor.is_contiguous(), "A quick path's weights must be dense");
    return tensor.data_ptr<float>();
}

Cut runsOf(const Tensor& images) {
    return {pixelCountOf(images), std::clamp<Index>(16384 / images.size(1), 32, 1024)};
}

Tensor sumOverRuns(const Tensor& images, const std::function<void(Range, float*)>& work) {
    const Cut runs = runsOf(images);
    const Index length = 2 * images.size(1);
    const Tensor sums = torch::empty({runs.count(), 2, images.size(1)});
    float* rows = floatsOf(sums);
    // In the scratch, since neighbouring rows may share a cache line.
    shareOut(runs.count(), length, [&](Index run, float* scratch) {
        work(runs[run], scratch);
        std::copy_n(scratch, length, rows + run * length);
    });
    return sums.sum(0);
}

}  // namespace sharpbox::cpu
