#pragma once

#include "core/compute/cpu/kernels.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox {

using Activation = cpu::Activation;

/// What follows a convolution or a norm, pixel by pixel. A quick path does both in one pass.
struct Epilogue {
    Activation function = Activation::None;
    /// PReLU's slopes, or the other value, which has the shape of the result.
    torch::Tensor operand;
    double weight = 1;  ///< Also the leak.
};

inline Epilogue leakyReluOf(double leak) {
    return {Activation::LeakyRelu, {}, leak};
}

/// It may overwrite `fresh`.
torch::Tensor activated(const torch::Tensor& fresh, const Epilogue& epilogue);

/// An epilogue within a quick path, from the forward pass to the backward one.
class QuickEpilogue {
public:
    explicit QuickEpilogue(const Epilogue& epilogue);

    /// `inputs`, and then the operand if there is one.
    Tensors withOperand(Tensors inputs) const;
    cpu::Pointwise rule() const;
    /// Whether the result says enough for the backward pass, which then need not keep the argument.
    bool isToldByResult() const;

    struct Gradients {
        torch::Tensor argument;
        torch::Tensor operand;
        torch::Tensor sums;  ///< Of the argument's gradient, for each channel.
    };
    /// `argument` may be the result where that is enough, and is not read by a linear epilogue.
    Gradients gradientsOf(const torch::Tensor& argument, const torch::Tensor& change,
                          bool needsSums) const;

private:
    Epilogue epilogue_;
    torch::Tensor operand_;  ///< Laid out for the kernels.
};

}  // namespace sharpbox
