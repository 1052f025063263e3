// Holds a quick path against LibTorch's own operations.
#pragma once

#include "core/compute/custom_gradient.h"
#include "core/compute/modes.h"
#include "core/compute/placement.h"

namespace sharpbox::test {

using Function = std::function<torch::Tensor(const Tensors&)>;

inline torch::Tensor drawn(at::IntArrayRef shape, bool isChannelsLast = false) {
    static const torch::Generator random = seededGenerator(torch::kCPU, 3);
    const torch::Tensor values = torch::randn(shape, random);
    return isChannelsLast ? values.contiguous(torch::MemoryFormat::ChannelsLast) : values;
}

/// The gradient of each input, and then the result.
inline Tensors resultsOf(const Function& function, const Tensors& values, torch::ScalarType type) {
    Tensors inputs;
    for (const torch::Tensor& value : values)
        inputs.push_back(value.to(type).detach().requires_grad_());
    const torch::Tensor output = function(inputs);
    Tensors results = torch::autograd::grad(
        {output}, inputs, {torch::randn(output.sizes(), seededGenerator(torch::kCPU, 9)).to(type)});
    results.push_back(output.detach());
    return results;
}

/// The largest error, against the plain path in 64 bits, relative to each tensor's largest value.
inline double errorOf(const Function& function, const Tensors& values) {
    const Tensors quick = resultsOf(function, values, torch::kFloat32);
    const PlainKernels plain;
    const Tensors wanted = resultsOf(function, values, torch::kFloat64);
    double worst = 0;
    for (size_t i = 0; i < wanted.size(); ++i) {
        if (quick[i].sizes() != wanted[i].sizes()) return 1;
        worst = std::max(worst, ((quick[i] - wanted[i]).abs().max() / wanted[i].abs().max())
                                    .nan_to_num(1)
                                    .item<double>());
    }
    return worst;
}

}  // namespace sharpbox::test
