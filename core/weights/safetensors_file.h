#pragma once

#include <string_view>

#include "core/base/paths.h"
#include "core/weights/named_array.h"

namespace sharpbox {

bool looksLikeSafetensors(std::string_view bytes);

/// `file` is for messages.
NamedArrays parseSafetensors(std::string_view bytes, const fs::path& file);

}  // namespace sharpbox
