#pragma once

#include <string>

#include "core/compute/named_tensors.h"

namespace sharpbox {

/// While it lives, this thread's convolutions and matrix products on one kind of device run in
/// `type`. With kFloat32 it turns mixed precision off, for sums that would overflow.
class Autocast {
public:
    Autocast(torch::Device device, torch::ScalarType type);
    ~Autocast();
    Autocast(const Autocast&) = delete;
    Autocast& operator=(const Autocast&) = delete;

    static torch::ScalarType current(torch::Device device);

private:
    torch::Device device_;
    torch::ScalarType outer_;
    bool outerCached_;
};

/// "fp32", "bf16" or "fp16".
torch::ScalarType precisionNamed(const std::string& name);

/// Keeps fp16's small gradients from vanishing, by multiplying the loss. The factor halves at an
/// overflow and doubles after 2,000 steps without one. Nothing here waits for the device.
class GradientScaler {
public:
    GradientScaler(torch::Device device, double firstScale);

    const torch::Tensor& scale() const { return scale_; }
    /// Divides the gradients again. If one is not finite, `overflowed` becomes 1.
    void unscale(const std::vector<torch::Tensor>& gradients, torch::Tensor& overflowed);

    NamedTensors state() const { return {{"scale", scale_}, {"clean_steps", cleanSteps_}}; }

private:
    torch::Tensor scale_;
    torch::Tensor cleanSteps_;
};

}  // namespace sharpbox
