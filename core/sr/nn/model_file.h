#pragma once

#include <string>

#include "core/base/paths.h"
#include "core/sr/upscaler.h"

namespace sharpbox::sr {

/// Opens a generator's .pth with no config. `activation` is needed only for another tool's Compact
/// network with relu or leakyrelu, which leave no trace in the weights.
Upscaler openModel(const fs::path& file, const std::string& device,
                   const std::string& activation = {});

}  // namespace sharpbox::sr
