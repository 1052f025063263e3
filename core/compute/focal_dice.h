#pragma once

#include <torch/torch.h>

namespace sharpbox {

/// What a Dice loss and a focal loss (Lin et al. 2017) need of a map. With p as the sigmoid of the
/// logits, the three sums are of p x positive, p x mask, and the focal loss x mask. For that one, p
/// stays `epsilon` away from 0 and 1.
torch::Tensor focalDiceSums(const torch::Tensor& logits, const torch::Tensor& positive,
                            const torch::Tensor& mask, double alpha, double gamma, double epsilon);

}  // namespace sharpbox
