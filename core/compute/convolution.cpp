#include "core/compute/convolution.h"

#include <ATen/Version.h>

#include "core/compute/precision.h"
#include "core/compute/winograd.h"

namespace sharpbox {
namespace {

using torch::Tensor;
using winograd::kPanel;

constexpr float kLeak = 0.2F;
constexpr float kResidualShare = 0.2F;

thread_local int plainScopes = 0;

bool suitsWinograd(const Tensor& input) {
    // LibTorch's own test, which also obeys ATEN_CPU_CAPABILITY.
    static const bool hasAvx2 = at::get_cpu_capability().starts_with("AVX");
    // With fewer tiles, transforming the kernels takes longer than it saves.
    constexpr std::int64_t kFewestTiles = 24;
    return hasAvx2 && plainScopes == 0 && input.is_cpu() &&
           input.scalar_type() == torch::kFloat32 &&
           Autocast::current(torch::kCPU) == torch::kFloat32 && input.size(1) % kPanel == 0 &&
           std::min(input.size(2), input.size(3)) >= 4 && winograd::tilesOf(input) >= kFewestTiles;
}

Tensor channelsLast(const Tensor& images) {
    return images.detach().contiguous(torch::MemoryFormat::ChannelsLast);
}

Tensor imagesLike(const Tensor& images, std::int64_t channels) {
    return torch::empty({images.size(0), channels, images.size(2), images.size(3)},
                        images.options(), torch::MemoryFormat::ChannelsLast);
}

Tensor quickConvolution(const Tensor& input, const Tensor& kernels, const Tensor& bias) {
    const Tensor source = channelsLast(input);
    return withGradient(
        {input, kernels, bias},
        [&] {
            Tensor output = imagesLike(source, kernels.size(0));
            winograd::convolve(source, winograd::packed(kernels), {bias.data_ptr<float>()}, output);
            return output;
        },
        [source = kernels.requires_grad() || bias.requires_grad() ? source : Tensor(), kernels,
         passesOn = input.requires_grad()](const Tensor& gradient) {
            const Tensor change = channelsLast(gradient);
            Tensors gradients(3);
            if (passesOn) {
                gradients[0] = imagesLike(change, kernels.size(1));
                winograd::convolve(change, winograd::packedBackwards({kernels}, 0, kernels.size(1)),
                                   {}, gradients[0]);
            }
            if (source.defined()) {
                const auto own = winograd::gradientsOf({{kernels.size(1), 0, kernels.size(0)}},
                                                       source, change)[0];
                gradients[1] = own.kernels;
                gradients[2] = own.bias;
            }
            return gradients;
        });
}

/// The backward pass is a dense block too: the layers' gradients lie side by side, the last layer's
/// first, and each earlier one is a convolution of all before it.
Tensors denseGradients(const Tensor& features, const Tensors& kernels, const Tensor& gradient) {
    const Tensor change = channelsLast(gradient);
    const Tensor changes = imagesLike(features, features.size(1));
    Tensor filled = changes.narrow(1, 0, change.size(1));
    torch::mul_out(filled, change, torch::scalar_tensor(kResidualShare));
    Tensors later;
    std::vector<winograd::LayerSpan> spans;
    Tensors gradients = {imagesLike(change, change.size(1))};
    std::int64_t known = 0;
    for (size_t layer = kernels.size(); layer-- > 0;) {
        later.push_back(kernels[layer]);
        spans.insert(spans.begin(), {kernels[layer].size(1), known, kernels[layer].size(0)});
        known += kernels[layer].size(0);
        const std::int64_t first = layer > 0 ? kernels[layer - 1].size(1) : 0;
        const std::int64_t count = kernels[layer].size(1) - first;
        const winograd::Finish finish =
            layer > 0
                ? winograd::Finish{.leak = kLeak,
                                   .gate = winograd::pixelsOf(features.narrow(1, first, count))}
                : winograd::Finish{.addend = winograd::pixelsOf(change)};
        winograd::convolve(changes.narrow(1, 0, known),
                           winograd::packedBackwards(later, first, count), finish,
                           layer > 0 ? changes.narrow(1, known, count) : gradients[0]);
    }
    const std::vector<winograd::LayerGradients> layers =
        winograd::gradientsOf(spans, features, changes);
    for (const auto& layer : layers) gradients.push_back(layer.kernels);
    for (const auto& layer : layers) gradients.push_back(layer.bias);
    return gradients;
}

/// Each layer writes into one tensor, beside what it read, so nothing is ever concatenated.
Tensor quickDenseBlock(const Tensor& input, const Tensors& kernels, const Tensors& biases) {
    const Tensor features = imagesLike(input, kernels.back().size(1));
    const auto forward = [&] {
        const Tensor own = features.narrow(1, 0, input.size(1)).copy_(input);
        Tensor output = imagesLike(input, input.size(1));
        for (size_t layer = 0; layer < kernels.size(); ++layer) {
            const std::int64_t seen = kernels[layer].size(1);
            const float* bias = biases[layer].data_ptr<float>();
            const bool isLast = layer + 1 == kernels.size();
            winograd::convolve(features.narrow(1, 0, seen), winograd::packed(kernels[layer]),
                               isLast ? winograd::Finish{.bias = bias,
                                                         .scale = kResidualShare,
                                                         .addend = winograd::pixelsOf(own)}
                                      : winograd::Finish{.bias = bias, .leak = kLeak},
                               isLast ? output : features.narrow(1, seen, kernels[layer].size(0)));
        }
        return output;
    };
    Tensors inputs = {input};
    inputs.insert(inputs.end(), kernels.begin(), kernels.end());
    inputs.insert(inputs.end(), biases.begin(), biases.end());
    return withGradient(inputs, forward, [features, kernels](const Tensor& gradient) {
        return denseGradients(features, kernels, gradient);
    });
}

}  // namespace

PlainKernels::PlainKernels() {
    ++plainScopes;
}

PlainKernels::~PlainKernels() {
    --plainScopes;
}

bool PlainKernels::areWanted() {
    return plainScopes > 0;
}

Tensor convolve3x3(const Tensor& input, const Tensor& kernels, const Tensor& bias) {
    if (!suitsWinograd(input)) return torch::conv2d(input, kernels, bias, 1, 1);
    const std::int64_t outputs = kernels.size(0);
    const Tensor offsets = bias.defined() ? bias : torch::zeros(outputs);
    const std::int64_t spare = (kPanel - outputs % kPanel) % kPanel;
    if (spare == 0) return quickConvolution(input, kernels, offsets);
    const Tensor wide = quickConvolution(input, torch::pad(kernels, {0, 0, 0, 0, 0, 0, 0, spare}),
                                         torch::pad(offsets, {0, spare}));
    return wide.permute({0, 2, 3, 1}).narrow(3, 0, outputs).contiguous().permute({0, 3, 1, 2});
}

Tensor leakBySlopes(const Tensor& input, const Tensor& slopes) {
    if (!suitsWinograd(input)) return torch::prelu(input, slopes);
    const Tensor source = channelsLast(input);
    return withGradient(
        {input, slopes}, [&] { return torch::prelu(source, slopes); },
        [source, slopes](const Tensor& gradient) {
            return winograd::preluGradientsOf(source, slopes, channelsLast(gradient));
        });
}

Tensor doubled(const Tensor& input, const Tensor& kernels, const Tensor& bias) {
    if (!input.is_cpu() || plainScopes > 0) return torch::conv_transpose2d(input, kernels, bias, 2);
    // The four outputs of a pixel do not overlap, so this is one matrix product.
    const std::int64_t images = input.size(0);
    const std::int64_t height = input.size(2);
    const std::int64_t width = input.size(3);
    return torch::addmm(bias.repeat(4), input.permute({0, 2, 3, 1}).flatten(0, 2),
                        kernels.permute({0, 2, 3, 1}).flatten(1))
        .view({images, height, width, 2, -1})
        .transpose(2, 3)
        .reshape({images, 2 * height, 2 * width, -1})
        .permute({0, 3, 1, 2});
}

Tensor denseBlock(const Tensor& input, const Tensors& kernels, const Tensors& biases) {
    if (suitsWinograd(input) && kernels.front().size(0) % kPanel == 0)
        return quickDenseBlock(input, kernels, biases);
    Tensor seen = input;
    for (size_t layer = 0; layer + 1 < kernels.size(); ++layer) {
        Tensor made = torch::conv2d(seen, kernels[layer], biases[layer], 1, 1);
        seen = torch::cat({seen, torch::leaky_relu_(made, 0.2)}, 1);
    }
    return input.add(torch::conv2d(seen, kernels.back(), biases.back(), 1, 1), 0.2);
}

}  // namespace sharpbox
