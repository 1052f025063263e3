#pragma once

#include <memory>

#include "core/sr/architecture.h"
#include "core/sr/nn/networks.h"
#include "core/sr/upscaler.h"

namespace sharpbox::sr {

std::shared_ptr<Network> makeGenerator(const Architecture& architecture);

/// The result shares `network`, so it follows training. The network must be on `device`.
Upscaler upscalerOf(std::shared_ptr<Network> network, const Architecture& architecture,
                    torch::Device device);

}  // namespace sharpbox::sr
