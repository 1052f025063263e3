#pragma once

#include <vector>

#include "core/config/overrides.h"
#include "core/det/data.h"
#include "core/run/project.h"

// What `detect` and `eval` take from a config, or assume without one.
namespace sharpbox::det {

/// PP-OCR's settings with `overrides`. Throws their errors, and logs their warnings.
Options defaultInferenceOptions(const std::vector<Override>& overrides, const fs::path& root,
                                RunLog& log);

/// The same for a project. What is wrong only for training does not matter.
Options inferenceOptions(const Project& project, RunLog& log);

/// The config's checkpoint, else its run's best weights, else its starting weights.
fs::path defaultModel(const Project& project, RunLog& log);

/// The images that the config is validated on.
Images validationImages(const Options& options, Problems& messages);

}  // namespace sharpbox::det
