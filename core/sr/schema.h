#pragma once

#include <string>
#include <vector>

#include "core/config/options.h"

namespace sharpbox::sr {

/// BasicSR's options, and ours under `sharpbox:`.
const Schema& schema();

/// "datasets.val", "datasets.val_2"... in the order of the file.
std::vector<std::string> validationSections(const Options& options);
/// "datasets.train", and then those.
std::vector<std::string> dataSections(const Options& options);

}  // namespace sharpbox::sr
