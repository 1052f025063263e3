#pragma once

#include <torch/torch.h>

#include "core/compute/cpu/threads.h"

// Tensors as the quick paths take them: NCHW floats whose channels are last, or some channels of
// such a tensor.
namespace sharpbox::cpu {

/// Whether this thread may take a quick path with this input.
bool isQuick(const torch::Tensor& input);
/// This processor's, where isQuick() holds.
const Kernels& arithmetic();

bool hasChannelsLast(const torch::Tensor& images);
/// Detached, and copied only if it has to be.
torch::Tensor channelsLast(const torch::Tensor& images);
/// Uninitialised.
torch::Tensor newImages(const Grid& grid, Index channels);
torch::Tensor imagesLike(const torch::Tensor& images, Index channels);

Grid gridOf(const torch::Tensor& images);
Index pixelCountOf(const torch::Tensor& images);
/// Empty for an undefined tensor.
Pixels pixelsOf(const torch::Tensor& images);
/// Of a dense tensor. Null for an undefined one.
float* floatsOf(const torch::Tensor& tensor);

/// Runs of pixels that fit in a core's cache.
Cut runsOf(const torch::Tensor& images);
/// Calls `work` for each of those with two rows of sums to fill, and adds the rows up.
torch::Tensor sumOverRuns(const torch::Tensor& images,
                          const std::function<void(Range pixels, float* sums)>& work);

/// An odd number of cache lines, or rows with this stride would evict each other.
inline Index oddStride(Index floats) {
    return (dividedUp(floats, 16) | 1) * 16;
}

}  // namespace sharpbox::cpu
