#pragma once

#include <string_view>

#include "core/base/paths.h"
#include "core/weights/pth_file.h"

// Weights in any of the three formats, which is told by the bytes when reading and by the ending
// when writing. A format without groups has its arrays in the group "".
namespace sharpbox {

/// `file` is for messages.
PthFile parseWeightsFile(std::string_view bytes, const fs::path& file);
PthFile readWeightsFile(const fs::path& file);

/// Writes the one group of `contents`, then reads the file back and compares it.
void writeWeightsFile(const fs::path& file, const PthFile& contents);

}  // namespace sharpbox
