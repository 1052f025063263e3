#pragma once

#include <functional>

#include <torch/torch.h>

#include "core/weights/onnx_file.h"

namespace sharpbox {

/// Runs `network` once and writes down the operators that it calls, so that a network is described
/// by its forward() alone. Throws at an operator that has no translation here.
OnnxGraph traceToOnnx(const std::function<torch::Tensor(const torch::Tensor&)>& network,
                      const torch::Tensor& input, const std::string& inputName);

}  // namespace sharpbox
