#pragma once

#include <vector>

#include "core/compute/cpu/images.h"

// Whole 3x3 convolutions with a padding of 1, for layers that keep their kernels transformed or
// share their inputs.
namespace sharpbox::cpu::winograd {

/// With fewer tiles than the default, transforming the kernels takes longer than it saves.
bool suits(const torch::Tensor& input, Index fewestTiles = 24);

struct PackedKernels {
    torch::Tensor memory;
    Packed layout;
};

/// From kernels of [outputs][inputs][3][3].
PackedKernels packed(const torch::Tensor& kernels);

/// Kernels that take the gradients of these layers' results, side by side, to the gradient of some
/// of their input channels.
PackedKernels packedBackwards(const std::vector<torch::Tensor>& layers, Range channels);

void convolve(const torch::Tensor& input, const PackedKernels& kernels, const Finish& finish,
              const torch::Tensor& output);

/// A layer that read the first `inputs` channels, and made `outputs`.
struct LayerSpan {
    Index inputs = 0;
    Range outputs;
};

/// Each channel of the two tensors is transformed once, however many layers use it.
std::vector<torch::Tensor> kernelGradientsOf(const std::vector<LayerSpan>& layers,
                                             const torch::Tensor& input,
                                             const torch::Tensor& outputGradient);

}  // namespace sharpbox::cpu::winograd
