#include "core/compute/resampling.h"

#include "core/compute/cpu/methods.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox {
namespace {

using torch::Tensor;

/// How much each input pixel of a line gives to each output pixel.
Tensor sharesOf(std::int64_t inputs, std::int64_t outputs, torch::Device device) {
    return torch::upsample_linear1d(torch::eye(inputs, device).unsqueeze(0), outputs, false)[0];
}

/// Calls `work` with the number of each pixel of `small`, each of the places of its square, and the
/// number of the pixel there.
template <typename Work>
void forSquares(const Tensor& small, cpu::Index factor, const Work& work) {
    const cpu::Index width = small.size(3);
    const cpu::Cut bands{small.size(0) * small.size(2), cpu::dividedUp(512, width)};
    cpu::shareOut(bands.count(), [&](cpu::Index band) {
        const auto [first, count] = bands[band];
        for (cpu::Index row = first * factor; row < (first + count) * factor; ++row) {
            const cpu::Index start = row / factor * width;
            const cpu::Index place = row % factor * factor;
            for (cpu::Index x = 0; x < width; ++x) {
                for (cpu::Index i = 0; i < factor; ++i)
                    work(start + x, place + i, (row * width + x) * factor + i);
            }
        }
    });
}

Tensor quickShuffle(const Tensor& features, cpu::Index factor, const Tensor& base) {
    const cpu::Index area = factor * factor;
    const cpu::Index channels = features.size(1) / area;
    const cpu::Grid grid = cpu::gridOf(features);
    const auto forward = [&] {
        const Tensor source = cpu::channelsLast(features);
        const Tensor addend = base.defined() ? cpu::channelsLast(base) : torch::zeros(channels);
        Tensor output =
            cpu::newImages({grid.images, grid.height * factor, grid.width * factor}, channels);
        forSquares(
            source, factor,
            [channels, area, from = cpu::pixelsOf(source), to = output.data_ptr<float>(),
             under = base.defined() ? cpu::pixelsOf(addend) : cpu::Pixels{cpu::floatsOf(addend)}](
                cpu::Index pixel, cpu::Index place, cpu::Index large) {
                for (cpu::Index i = 0; i < channels; ++i)
                    to[large * channels + i] = from.data[pixel * from.stride + i * area + place] +
                                               under.data[pixel * under.stride + i];
            });
        return output;
    };
    return withGradient(
        {features}, forward, [grid, factor, area, channels](const Tensor& gradient) {
            const Tensor change = cpu::channelsLast(gradient);
            const Tensor passed = cpu::newImages(grid, channels * area);
            forSquares(
                passed, factor,
                [channels, area, from = cpu::pixelsOf(change), to = passed.data_ptr<float>()](
                    cpu::Index pixel, cpu::Index place, cpu::Index large) {
                    for (cpu::Index i = 0; i < channels; ++i)
                        to[(pixel * channels + i) * area + place] =
                            from.data[large * from.stride + i];
                });
            return Tensors{passed};
        });
}

}  // namespace

Tensor upsampleNearest(const Tensor& images, int factor) {
    if (factor == 1) return images;
    const auto forward = [&] {
        return torch::upsample_nearest2d(images,
                                         {images.size(2) * factor, images.size(3) * factor});
    };
    if (!cpu::isQuick(images)) return forward();
    return withGradient(
        {images}, forward, [factor, grid = cpu::gridOf(images)](const Tensor& gradient) {
            const Tensor passed = cpu::newImages(grid, gradient.size(1));
            cpu::depthwiseMethod().convolve({cpu::channelsLast(gradient),
                                             torch::ones({gradient.size(1), 1, factor, factor}),
                                             {.rows = factor, .columns = factor, .stride = factor}},
                                            {}, passed);
            return Tensors{passed};
        });
}

Tensor maxPool2x2(const Tensor& images) {
    if (!cpu::isQuick(images) || images.requires_grad())
        return torch::max_pool2d(torch::constant_pad_nd(images, {0, 1, 0, 1}), 2, 1);
    // LibTorch's would also note where each came from.
    const Tensor source = images.contiguous(torch::MemoryFormat::ChannelsLast);
    Tensor output = cpu::imagesLike(source, source.size(1));
    const cpu::Index channels = source.size(1);
    const cpu::Index length = source.size(3) * channels;
    const auto larger = [](float one, float other) {
        return one > other || std::isnan(one) ? one : other;
    };
    cpu::shareOut(source.size(0) * source.size(2), length + channels,
                  [&](cpu::Index row, float* scratch) {
                      const float* upper = source.data_ptr<float>() + row * length;
                      std::fill_n(scratch, length + channels, 0.0F);
                      std::transform(upper, upper + length,
                                     (row + 1) % source.size(2) == 0 ? scratch : upper + length,
                                     scratch, larger);
                      std::transform(scratch, scratch + length, scratch + channels,
                                     output.data_ptr<float>() + row * length, larger);
                  });
    return output;
}

Tensor pixelShuffle(const Tensor& features, int factor, const Tensor& base) {
    if (cpu::isQuick(features) && !(base.defined() && base.requires_grad()))
        return quickShuffle(features, factor, base);
    const Tensor shuffled = torch::pixel_shuffle(features, factor);
    return base.defined() ? shuffled + upsampleNearest(base, factor) : shuffled;
}

Tensor upsampleBilinear(const Tensor& images, at::IntArrayRef size) {
    const auto forward = [&] { return torch::upsample_bilinear2d(images, size, false); };
    if (images.is_cpu() || !at::globalContext().deterministicAlgorithms()) return forward();
    // Two matrix products add in a fixed order, which the kernel's atomic additions do not.
    return withGradient(
        {images}, forward,
        [height = images.size(2), width = images.size(3),
         type = images.scalar_type()](const Tensor& gradient) {
            const Tensor down = sharesOf(height, gradient.size(2), gradient.device());
            const Tensor across = sharesOf(width, gradient.size(3), gradient.device());
            return Tensors{down.matmul(gradient.to(torch::kFloat32)).matmul(across.t()).to(type)};
        });
}

}  // namespace sharpbox
