#include "core/compute/channel_gates.h"

#include "core/compute/cpu/pointwise.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox {
namespace {

using torch::Tensor;

/// The quick paths go image by image, which small ones do not repay.
bool isWorthIt(const Tensor& images) {
    return cpu::isQuick(images) && images.numel() / images.size(0) >= 65536;
}

Tensor imageOf(const Tensor& images, cpu::Index number) {
    return images.narrow(0, number, 1);
}

}  // namespace

Tensor globalAveragePool(const Tensor& images) {
    if (!isWorthIt(images)) return torch::adaptive_avg_pool2d(images, {1, 1});
    const cpu::Index area = images.size(2) * images.size(3);
    return withGradient(
        {images},
        [&] {
            const Tensor source = cpu::channelsLast(images);
            Tensor sums = cpu::newImages({source.size(0), 1, 1}, source.size(1));
            for (cpu::Index i = 0; i < source.size(0); ++i)
                sums[i].view(-1).copy_(cpu::channelSumsOf(imageOf(source, i)));
            return sums.div_(area);
        },
        [area, shape = images.sizes().vec()](const Tensor& gradient) {
            return Tensors{(gradient / area).expand(shape)};
        });
}

Tensor gated(const Tensor& images, const Tensor& gates, bool hasShortcut) {
    if (!isWorthIt(images)) return hasShortcut ? images + images * gates : images * gates;
    const Tensor source = cpu::channelsLast(images);
    const cpu::Index channels = source.size(1);
    const Tensor scales =
        (gates.detach().view({-1, channels}) + (hasShortcut ? 1 : 0)).contiguous();
    const auto ruleFor = [scales, zeros = torch::zeros(channels)](cpu::Index image) {
        return cpu::Pointwise{.centre = cpu::floatsOf(zeros),
                              .scale = cpu::floatsOf(scales[image]),
                              .shift = cpu::floatsOf(zeros)};
    };
    return withGradient(
        {images, gates},
        [&] {
            Tensor output = cpu::imagesLike(source, channels);
            for (cpu::Index i = 0; i < source.size(0); ++i)
                cpu::apply(ruleFor(i), imageOf(source, i), imageOf(output, i));
            return output;
        },
        [source, channels, ruleFor](const Tensor& gradient) {
            const Tensor change = cpu::channelsLast(gradient);
            const Tensor passed = cpu::imagesLike(source, channels);
            Tensors sums;
            for (cpu::Index i = 0; i < source.size(0); ++i) {
                const cpu::Pointwise rule = ruleFor(i);
                // As a batch norm whose statistics are fixed.
                sums.push_back(cpu::differentiate(rule, imageOf(source, i),
                                                  {.change = cpu::pixelsOf(imageOf(change, i)),
                                                   .input = cpu::pixelsOf(imageOf(passed, i)),
                                                   .mean = rule.centre,
                                                   .tilt = rule.centre},
                                                  true)[1]);
            }
            return Tensors{passed, torch::stack(sums).view({-1, channels, 1, 1})};
        });
}

}  // namespace sharpbox
