#pragma once

#include "core/compute/custom_gradient.h"

// Joining and parting channels, with as few copies as the gradients allow.
namespace sharpbox {

/// Of NCHW images.
torch::Tensor concatenated(const Tensors& parts);

/// Views of `lengths` along an axis, which they cover.
Tensors splitAlong(const torch::Tensor& whole, std::int64_t axis, at::IntArrayRef lengths);

}  // namespace sharpbox
