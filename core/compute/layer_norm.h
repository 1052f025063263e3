#pragma once

#include <torch/torch.h>

namespace sharpbox {

/// Over the last axis, on the quickest path.
torch::Tensor layerNorm(const torch::Tensor& tokens, const torch::Tensor& weight,
                        const torch::Tensor& bias, double epsilon);

}  // namespace sharpbox
