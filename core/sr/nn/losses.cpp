#include "core/sr/nn/losses.h"

namespace sharpbox::sr {

torch::Tensor PixelLoss::operator()(const torch::Tensor& output,
                                    const torch::Tensor& target) const {
    const torch::Tensor difference = output - target;
    torch::Tensor each = type == "L1Loss" ? difference.abs() : difference.square();
    if (type == "CharbonnierLoss") each = (each + epsilon).sqrt();
    return weight * (sums ? each.sum() : each.mean());
}

}  // namespace sharpbox::sr
