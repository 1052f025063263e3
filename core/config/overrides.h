#pragma once

#include <string>

#include "core/config/value.h"

namespace sharpbox {

struct Override {
    std::string key;  ///< Dotted.
    ConfigValue value;
};

/// Reads "A.b=c" (-o) or "a:b=c" (--force_yml). The value is parsed, never evaluated.
Override parseOverride(const std::string& text);

/// A value as typed on a command line or into a field: YAML where it looks like a list, a map, a
/// tag or a quotation, and otherwise one scalar, so that "C:\a #1" stays whole.
ConfigValue parseTypedValue(const std::string& text);

}  // namespace sharpbox
