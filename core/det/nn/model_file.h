#pragma once

#include "core/det/detector.h"

namespace sharpbox::det {

/// Opens a whole detector's weights. If the config has no Architecture, the tensors tell it.
Detector openModel(const fs::path& file, const Options& options);

}  // namespace sharpbox::det
