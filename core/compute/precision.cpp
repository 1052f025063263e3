#include "core/compute/precision.h"

#include <ATen/autocast_mode.h>

namespace sharpbox {
namespace {

void switchTo(torch::Device device, torch::ScalarType type) {
    at::autocast::set_autocast_enabled(device.type(), type != torch::kFloat32);
    if (type != torch::kFloat32) at::autocast::set_autocast_dtype(device.type(), type);
}

}  // namespace

Autocast::Autocast(torch::Device device, torch::ScalarType type)
    : device_(device),
      outer_(current(device)),
      outerCached_(at::autocast::is_autocast_cache_enabled()) {
    switchTo(device, type);
    // A pass uses each kernel once, and cached copies would outlive the optimiser's step.
    at::autocast::set_autocast_cache_enabled(false);
}

Autocast::~Autocast() {
    switchTo(device_, outer_);
    at::autocast::set_autocast_cache_enabled(outerCached_);
}

torch::ScalarType Autocast::current(torch::Device device) {
    return at::autocast::is_autocast_enabled(device.type())
               ? at::autocast::get_autocast_dtype(device.type())
               : torch::kFloat32;
}

torch::ScalarType precisionNamed(const std::string& name) {
    if (name == "bf16") return torch::kBFloat16;
    return name == "fp16" ? torch::kFloat16 : torch::kFloat32;
}

GradientScaler::GradientScaler(torch::Device device, double firstScale)
    : scale_(torch::full({}, firstScale, torch::device(device).dtype(torch::kFloat32))),
      cleanSteps_(torch::zeros({}, torch::device(device).dtype(torch::kInt32))) {}

void GradientScaler::unscale(const std::vector<torch::Tensor>& gradients,
                             torch::Tensor& overflowed) {
    torch::_amp_foreach_non_finite_check_and_unscale_(
        gradients, overflowed, scale_.to(torch::kFloat64).reciprocal().to(torch::kFloat32));
    torch::_amp_update_scale_(scale_, cleanSteps_, overflowed, 2, 0.5, 2000);
    scale_.clamp_min_(1);
}

}  // namespace sharpbox
