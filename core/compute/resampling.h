#pragma once

#include <torch/types.h>

namespace sharpbox {

torch::Tensor upsampleNearest(const torch::Tensor& images, int factor);

/// PyTorch's bilinear interpolation of an NCHW batch, without aligned corners. It also has a
/// gradient in deterministic mode, where LibTorch's own refuses to run on a card.
torch::Tensor upsampleBilinear(const torch::Tensor& images, at::IntArrayRef size);

/// The largest of each pixel and the three after it. Beyond the image there are zeros.
torch::Tensor maxPool2x2(const torch::Tensor& images);

/// With `base`, its pixels are repeated and added.
torch::Tensor pixelShuffle(const torch::Tensor& features, int factor,
                           const torch::Tensor& base = {});

}  // namespace sharpbox
