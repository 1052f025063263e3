#include "core/sr/nn/networks/dense_block.h"

#include "core/compute/convolution.h"
#include "core/compute/cpu/pointwise.h"
#include "core/compute/cpu/winograd.h"

namespace sharpbox::sr {
namespace {

namespace winograd = cpu::winograd;
using torch::Tensor;

constexpr double kLeak = 0.2;
constexpr double kResidualShare = 0.2;

cpu::Pointwise ruleOf(Activation function, double weight, const Tensor& other = {}) {
    return {function, static_cast<float>(weight), nullptr, cpu::pixelsOf(other)};
}

/// The backward pass is a dense block too: the layers' gradients lie side by side, the last layer's
/// first, and each earlier one is a convolution of all before it.
Tensors denseGradients(const Tensor& features, const Tensors& kernels, const Tensor& gradient) {
    const Tensor change = cpu::channelsLast(gradient);
    const Tensor changes = cpu::imagesLike(features, features.size(1));
    Tensor filled = changes.narrow(1, 0, change.size(1));
    torch::mul_out(filled, change, torch::scalar_tensor(kResidualShare));
    Tensors later;
    std::vector<winograd::LayerSpan> spans;
    Tensors gradients = {cpu::imagesLike(change, change.size(1))};
    std::int64_t known = 0;
    for (size_t layer = kernels.size(); layer-- > 0;) {
        later.push_back(kernels[layer]);
        spans.insert(spans.begin(), {kernels[layer].size(1), {known, kernels[layer].size(0)}});
        known += kernels[layer].size(0);
        const std::int64_t first = layer > 0 ? kernels[layer - 1].size(1) : 0;
        const std::int64_t count = kernels[layer].size(1) - first;
        const cpu::Pointwise then =
            layer > 0 ? ruleOf(Activation::LeakGate, kLeak, features.narrow(1, first, count))
                      : ruleOf(Activation::Sum, 1, change);
        winograd::convolve(changes.narrow(1, 0, known),
                           winograd::packedBackwards(later, {first, count}), {nullptr, then},
                           layer > 0 ? changes.narrow(1, known, count) : gradients[0]);
    }
    std::ranges::copy(winograd::kernelGradientsOf(spans, features, changes),
                      std::back_inserter(gradients));
    const Tensor biases = cpu::channelSumsOf(changes);
    for (const auto& [inputs, outputs] : spans)
        gradients.push_back(biases.narrow(0, outputs.first, outputs.count).clone());
    return gradients;
}

/// Each layer writes into one tensor, beside what it read, so nothing is ever concatenated.
Tensor quickDenseBlock(const Tensor& input, const Tensors& kernels, const Tensors& biases) {
    const Tensor features = cpu::imagesLike(input, kernels.back().size(1));
    const auto forward = [&] {
        const Tensor own = features.narrow(1, 0, input.size(1)).copy_(input);
        Tensor output = cpu::imagesLike(input, input.size(1));
        for (size_t layer = 0; layer < kernels.size(); ++layer) {
            const std::int64_t seen = kernels[layer].size(1);
            const bool isLast = layer + 1 == kernels.size();
            winograd::convolve(
                features.narrow(1, 0, seen), winograd::packed(kernels[layer]),
                {cpu::floatsOf(biases[layer]), isLast ? ruleOf(Activation::Sum, kResidualShare, own)
                                                      : ruleOf(Activation::LeakyRelu, kLeak)},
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

Tensor denseBlock(const Tensor& input, const Tensors& kernels, const Tensors& biases) {
    if (winograd::suits(input)) return quickDenseBlock(input, kernels, biases);
    Tensor seen = input;
    for (size_t layer = 0; layer + 1 < kernels.size(); ++layer)
        seen = torch::cat({seen, convolve(seen, kernels[layer], biases[layer], leakyReluOf(kLeak))},
                          1);
    return convolve(seen, kernels.back(), biases.back(), {Activation::Sum, input, kResidualShare});
}

}  // namespace sharpbox::sr
