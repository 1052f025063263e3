#pragma once

#include <vector>

#include <torch/torch.h>

#include "core/compute/winograd_kernels.h"

// Whole 3x3 convolutions with a padding of 1, on LibTorch's threads. A result does not depend on
// their number. Images are NCHW floats whose channels are last, or some channels of such a tensor.
namespace sharpbox::winograd {

std::int64_t tilesOf(const torch::Tensor& images);
Pixels pixelsOf(const torch::Tensor& images);

/// Kernels of [outputs][inputs][3][3], transformed for convolve().
torch::Tensor packed(const torch::Tensor& kernels);

/// Kernels that take the gradients of these layers' results, side by side, to the gradient of the
/// `count` input channels from `first` on.
torch::Tensor packedBackwards(const std::vector<torch::Tensor>& layers, std::int64_t first,
                              std::int64_t count);

void convolve(const torch::Tensor& input, const torch::Tensor& packedKernels, const Finish& finish,
              const torch::Tensor& output);

/// A layer that read the first `inputs` channels, and made `outputs` from `firstOutput` on.
struct LayerSpan {
    std::int64_t inputs = 0;
    std::int64_t firstOutput = 0;
    std::int64_t outputs = 0;
};

struct LayerGradients {
    torch::Tensor kernels;
    torch::Tensor bias;
};

/// Each channel of the two tensors is transformed once, however many layers use it.
std::vector<LayerGradients> gradientsOf(const std::vector<LayerSpan>& layers,
                                        const torch::Tensor& input,
                                        const torch::Tensor& outputGradient);

/// Of the input and of the slopes. LibTorch's own is not vectorised.
std::vector<torch::Tensor> preluGradientsOf(const torch::Tensor& input, const torch::Tensor& slopes,
                                            const torch::Tensor& outputGradient);

}  // namespace sharpbox::winograd
