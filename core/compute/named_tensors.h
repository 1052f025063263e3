#pragma once

#include <string>
#include <utility>
#include <vector>

#include <torch/torch.h>

namespace sharpbox {

using NamedTensors = std::vector<std::pair<std::string, torch::Tensor>>;

}  // namespace sharpbox
