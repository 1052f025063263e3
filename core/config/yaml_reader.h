#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/config/value.h"

namespace sharpbox {

/// Reads YAML as PyYAML does, since that is what users' files were written for: `off` is false,
/// `010` is 8, a repeated key keeps its last value, and anchors and `<<` work. `file` is for
/// messages. The one departure is withLiteralPaths(). That and repeated keys are reported to
/// `warnings`.
ConfigValue parseYaml(const std::string& written, const fs::path& file = {},
                      Problems* warnings = nullptr);

/// What an unquoted scalar means.
ConfigValue parsePlainScalar(const std::string& text);

}  // namespace sharpbox
