#pragma once

#include <string>

#include "core/base/error.h"

namespace sharpbox {

/// In double quotes, YAML makes a tab of the "\t" in "D:\train", and fails at "D:\data". This
/// doubles the backslashes of such texts, and tells `warnings`, which may be null. Lines keep their
/// numbers.
std::string withLiteralPaths(const std::string& yaml, const std::filesystem::path& file,
                             Problems* warnings);

/// Writes a tab as "\x09", and so on, so that the function above leaves it alone.
std::string withNumberedEscapes(const std::string& yaml);

}  // namespace sharpbox
