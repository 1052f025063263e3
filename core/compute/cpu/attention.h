#pragma once

#include <vector>

#include <torch/torch.h>

namespace sharpbox::cpu {

struct Window {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
};

/// Some heads that attend within windows of one shape.
struct WindowHeads {
    Window window;
    torch::Tensor bias;  ///< [heads][queries][keys]
};

/// The channels are queries, keys and values, and each third is shared evenly between `parts`. No
/// score is kept: the backward pass works them out again while they are in the cache.
torch::Tensor attendInWindows(const torch::Tensor& images, const std::vector<WindowHeads>& parts,
                              bool isShifted);

}  // namespace sharpbox::cpu
