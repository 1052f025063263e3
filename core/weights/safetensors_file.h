#pragma once

#include <string_view>

#include "core/base/paths.h"
#include "core/weights/pth_file.h"

namespace sharpbox {

bool looksLikeSafetensors(std::string_view bytes);

/// `file` is for messages.
PthFile parseSafetensors(std::string_view bytes, const fs::path& file);

/// Atomically, with `texts` as its metadata.
void writeSafetensors(const fs::path& file, const NamedArrays& arrays,
                      const std::map<std::string, std::string>& texts);

}  // namespace sharpbox
