#include "core/compute/convolution.h"

#include <mutex>

#include "core/compute/cpu/methods.h"
#include "core/compute/cpu/pointwise.h"
#include "core/compute/cpu/products.h"
#include "core/compute/cpu/winograd.h"

namespace sharpbox {
namespace {

using cpu::Index;
using torch::Tensor;

Index paddingOf(Index side, const ConvSpacing& spacing) {
    return (side - 1) / 2 * spacing.dilation;
}

Tensor plainConvolution(const Tensor& input, const Tensor& kernels, const Tensor& bias,
                        const ConvSpacing& spacing) {
    return torch::conv2d(kernels.size(2) == 2 ? torch::constant_pad_nd(input, {0, 1, 0, 1}) : input,
                         kernels, bias, spacing.stride,
                         {paddingOf(kernels.size(2), spacing), paddingOf(kernels.size(3), spacing)},
                         spacing.dilation, input.size(1) / kernels.size(1));
}

cpu::Method methodFor(const cpu::Convolution& convolution, bool isDepthwise) {
    if (isDepthwise) return cpu::depthwiseMethod();
    const cpu::Taps& taps = convolution.taps;
    if (taps.rows == 3 && taps.columns == 3 && taps.stride == 1 && taps.dilation == 1 &&
        cpu::winograd::suits(convolution.source))
        return cpu::winogradMethod();
    return cpu::suitsFourier(convolution) ? cpu::fourierMethod() : cpu::directMethod();
}

/// With a stride, each phase of the pixels was met by its own share of the taps.
Tensor inputGradientOf(const cpu::Convolution& forward, const cpu::Grid& grid, Index channels,
                       const Tensor& change, bool isDepthwise) {
    const cpu::Taps& taps = forward.taps;
    const Index stride = taps.stride;
    Tensor gradient = cpu::newImages(grid, channels);
    if (std::min(taps.rows, taps.columns) < stride) gradient.zero_();
    for (Index y = 0; y < std::min(stride, grid.height); ++y) {
        for (Index x = 0; x < std::min(stride, grid.width); ++x) {
            const Tensor kernels = forward.kernels.slice(2, (y - taps.top) % stride, {}, stride)
                                       .slice(3, (x - taps.left) % stride, {}, stride);
            if (kernels.numel() == 0) continue;
            const cpu::Convolution backward{
                change,
                kernels,
                {kernels.size(2), kernels.size(3),
                 (y - taps.top) / stride - (kernels.size(2) - 1) * taps.dilation,
                 (x - taps.left) / stride - (kernels.size(3) - 1) * taps.dilation, 1,
                 taps.dilation},
                true};
            const cpu::Method method =
                stride == 1 || isDepthwise ? methodFor(backward, isDepthwise) : cpu::directMethod();
            method.convolve(backward, {}, gradient.slice(2, y, {}, stride).slice(3, x, {}, stride));
        }
    }
    return gradient;
}

bool needsGradient(const Tensors& tensors) {
    return torch::GradMode::is_enabled() && std::ranges::any_of(tensors, &Tensor::requires_grad);
}

Tensor quickConvolution(const Tensor& input, const Tensor& kernels, const Tensor& bias,
                        const Epilogue& epilogue, const ConvSpacing& spacing) {
    const cpu::Convolution convolution{
        cpu::channelsLast(input),
        kernels.detach(),
        {kernels.size(2), kernels.size(3), -paddingOf(kernels.size(2), spacing),
         -paddingOf(kernels.size(3), spacing), spacing.stride, spacing.dilation}};
    const bool isDepthwise = kernels.size(1) < input.size(1);
    const auto side = [&](int axis) {
        const bool losesOne = kernels.size(axis) % 2 == 0 && kernels.size(axis) > 2;
        return cpu::dividedUp(input.size(axis) - (losesOne ? 1 : 0), spacing.stride);
    };
    const Tensor offsets = bias.defined() ? bias.contiguous() : torch::zeros(kernels.size(0));
    const QuickEpilogue then(epilogue);
    const Tensors inputs = then.withOperand({input, kernels, offsets});
    Tensor output = cpu::newImages({input.size(0), side(2), side(3)}, kernels.size(0));
    TORCH_CHECK(epilogue.function < Activation::Sum || epilogue.operand.sizes() == output.sizes(),
                "An epilogue's operand does not fit");
    const bool isLinear =
        epilogue.function == Activation::None || epilogue.function == Activation::Sum;
    const Tensor before = needsGradient(inputs) && !isLinear && !then.isToldByResult()
                              ? torch::empty_like(output)
                              : Tensor();
    methodFor(convolution, isDepthwise)
        .convolve(convolution, {cpu::floatsOf(offsets), then.rule(), cpu::pixelsOf(before)},
                  output);
    return withGradient(
        inputs, [&] { return output; },
        [convolution, isDepthwise, then,
         argument = then.isToldByResult() ? output.detach() : before,
         passesOn = input.requires_grad(), learns = kernels.requires_grad(),
         shifts = offsets.requires_grad(), count = inputs.size()](const Tensor& gradient) {
            const auto [change, operand, sums] =
                then.gradientsOf(argument, cpu::channelsLast(gradient), shifts);
            const Tensor& source = convolution.source;
            Tensors gradients = {
                {},
                learns ? methodFor(convolution, isDepthwise).kernelGradient(convolution, change)
                       : Tensor(),
                sums,
                operand};
            if (passesOn)
                gradients[0] = inputGradientOf(convolution, cpu::gridOf(source), source.size(1),
                                               change, isDepthwise);
            gradients.resize(count);
            return gradients;
        });
}

}  // namespace

Tensor convolve(const Tensor& input, const Tensor& kernels, const Tensor& bias,
                const Epilogue& epilogue, ConvSpacing spacing) {
    const bool isDense = kernels.size(1) == input.size(1);
    const bool isDepthwise = kernels.size(1) == 1 && kernels.size(0) == input.size(1);
    if (cpu::isQuick(input) && kernels.scalar_type() == torch::kFloat32 &&
        (isDense || isDepthwise) && (spacing.stride == 1 || spacing.dilation == 1))
        return quickConvolution(input, kernels, bias, epilogue, spacing);
    return activated(plainConvolution(input, kernels, bias, spacing), epilogue);
}

Tensor convTranspose2x2(const Tensor& input, const Tensor& kernels, const Tensor& bias) {
    if (!cpu::isQuick(input)) return torch::conv_transpose2d(input, kernels, bias, 2);
    // The four outputs of a pixel do not overlap, so this is one matrix product.
    constexpr cpu::Taps kFour{.rows = 2, .columns = 2, .stride = 2};
    const Tensor source = cpu::channelsLast(input);
    const Tensor weights = kernels.detach().permute({0, 2, 3, 1}).flatten(1);
    const cpu::Grid grid = cpu::gridOf(source);
    return withGradient(
        {input, kernels, bias},
        [&] {
            Tensor output =
                cpu::newImages({grid.images, 2 * grid.height, 2 * grid.width}, kernels.size(1));
            const Tensor offsets = bias.repeat(4);
            cpu::multiply(cpu::Patches(source), weights, {cpu::floatsOf(offsets)},
                          {output, kFour, grid});
            return output;
        },
        [source, weights, grid, kFour](const Tensor& gradient) {
            const Tensor change = cpu::channelsLast(gradient);
            const cpu::Patches changes(change, kFour, grid);
            const Tensor passed = cpu::imagesLike(source, source.size(1));
            cpu::multiply(changes, weights.t(), {}, cpu::Patches(passed));
            return Tensors{passed,
                           cpu::sumOfProducts(cpu::Patches(source), changes)
                               .view({source.size(1), 2, 2, -1})
                               .permute({0, 3, 1, 2}),
                           cpu::channelSumsOf(change)};
        });
}

Tensor project(const Tensor& tokens, const Tensor& weight, const Tensor& bias,
               Activation activation) {
    if (!cpu::isQuick(tokens)) return activated(torch::linear(tokens, weight, bias), {activation});
    return convolve(tokens.permute({0, 3, 1, 2}), weight.view({-1, weight.size(1), 1, 1}), bias,
                    {activation})
        .permute({0, 2, 3, 1});
}

struct FrozenConvolution::Packed {
    std::once_flag forwardMade;
    std::once_flag backwardMade;
    cpu::winograd::PackedKernels forward;
    cpu::winograd::PackedKernels backward;
};

FrozenConvolution::FrozenConvolution(Tensor kernels, Tensor bias)
    : kernels_(std::move(kernels)), bias_(std::move(bias)), packed_(std::make_shared<Packed>()) {}

Tensor FrozenConvolution::operator()(const Tensor& input) const {
    namespace winograd = cpu::winograd;
    if (!winograd::suits(input, 6)) return convolve(input, kernels_, bias_);
    return withGradient(
        {input},
        [&] {
            std::call_once(packed_->forwardMade,
                           [&] { packed_->forward = winograd::packed(kernels_); });
            Tensor output = cpu::imagesLike(input, kernels_.size(0));
            winograd::convolve(cpu::channelsLast(input), packed_->forward, {cpu::floatsOf(bias_)},
                               output);
            return output;
        },
        [kernels = kernels_, packed = packed_](const Tensor& gradient) {
            std::call_once(packed->backwardMade, [&] {
                packed->backward = winograd::packedBackwards({kernels}, {0, kernels.size(1)});
            });
            const Tensor passed = cpu::imagesLike(gradient, kernels.size(1));
            winograd::convolve(cpu::channelsLast(gradient), packed->backward, {}, passed);
            return Tensors{passed};
        });
}

}  // namespace sharpbox
