#pragma once

#include <string>

#include <torch/torch.h>

namespace sharpbox::sr {

struct PixelLoss {
    std::string type = "L1Loss";  ///< Or MSELoss, or CharbonnierLoss.
    double weight = 1;
    bool sums = false;  ///< Otherwise it averages.
    double epsilon = 1e-12;

    torch::Tensor operator()(const torch::Tensor& output, const torch::Tensor& target) const;
};

}  // namespace sharpbox::sr
