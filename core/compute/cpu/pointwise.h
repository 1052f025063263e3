#pragma once

#include "core/compute/cpu/images.h"

// Passes over whole tensors, pixel by pixel.
namespace sharpbox::cpu {

void apply(const Pointwise& rule, const torch::Tensor& source, const torch::Tensor& target);

/// Returns the two rows of sums, if they are wanted.
torch::Tensor differentiate(const Pointwise& rule, const torch::Tensor& source,
                            const PointwiseGradient& gradient, bool needsSums);

torch::Tensor channelSumsOf(const torch::Tensor& images);

/// Two rows: each channel's mean, and its variance.
torch::Tensor momentsOf(const torch::Tensor& images);

}  // namespace sharpbox::cpu
