#pragma once

#include <string>

#include "core/config/value.h"

namespace sharpbox {

/// A whole document in block style, which PyYAML reads back with the same types.
std::string toYaml(const ConfigValue& value);

/// One value on one line.
std::string toInlineYaml(const ConfigValue& value);

}  // namespace sharpbox
