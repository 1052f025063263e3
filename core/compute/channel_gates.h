#pragma once

#include <torch/torch.h>

// The two ends of squeeze-and-excite, on the quickest path.
namespace sharpbox {

/// [images][channels][1][1].
torch::Tensor globalAveragePool(const torch::Tensor& images);

/// images x gates of that shape, and with `hasShortcut` plus the images.
torch::Tensor gated(const torch::Tensor& images, const torch::Tensor& gates,
                    bool hasShortcut = false);

}  // namespace sharpbox
