#pragma once

#include <memory>

#include "core/compute/epilogue.h"

// Convolutions that take a quicker path on the CPU where there is one, and LibTorch's otherwise.
// The two differ by rounding alone. A bias may be undefined.
namespace sharpbox {

struct ConvSpacing {
    std::int64_t stride = 1;
    std::int64_t dilation = 1;
};

/// Padded so that only its stride changes the size. A kernel of 2 pads at the right and the bottom.
/// The groups follow from the kernels' shape.
torch::Tensor convolve(const torch::Tensor& input, const torch::Tensor& kernels,
                       const torch::Tensor& bias, const Epilogue& epilogue = {},
                       ConvSpacing spacing = {});

/// A transposed convolution with kernels of [inputs][outputs][2][2] and a stride of 2.
torch::Tensor convTranspose2x2(const torch::Tensor& input, const torch::Tensor& kernels,
                               const torch::Tensor& bias);

/// A linear layer on tokens, whose channels are their last axis.
torch::Tensor project(const torch::Tensor& tokens, const torch::Tensor& weight,
                      const torch::Tensor& bias, Activation activation = Activation::None);

/// A 3x3 whose weights never change once it has run, so that they are transformed only once.
class FrozenConvolution {
public:
    /// It keeps the tensors themselves, so they may still be loaded, and moved to a device.
    FrozenConvolution(torch::Tensor kernels, torch::Tensor bias);
    torch::Tensor operator()(const torch::Tensor& input) const;

private:
    struct Packed;

    torch::Tensor kernels_;
    torch::Tensor bias_;
    std::shared_ptr<Packed> packed_;
};

}  // namespace sharpbox
