#pragma once

#include <string>
#include <vector>

#include "core/config/value.h"

namespace sharpbox {

struct ConfigDifference {
    std::string key;
    std::string first;  ///< As inline YAML. Empty if that config does not have the key.
    std::string second;

    bool operator==(const ConfigDifference&) const = default;
};

/// The settings whose meaning differs, in the order of the configs.
std::vector<ConfigDifference> differencesBetween(const ConfigValue& first,
                                                 const ConfigValue& second);

}  // namespace sharpbox
