#pragma once

#include <string>

#include "core/base/message.h"

namespace sharpbox {

// What a run validates on when the config names no set. Its records hold these in English.
inline constexpr const char* kHeldOutName = "held-out images";
inline constexpr const char* kTrainingSetName = "training images";

/// Any other name is the user's own.
inline Message titleOfSet(const std::string& name) {
    if (name == kHeldOutName) return msg("held-out images");
    return name == kTrainingSetName ? msg("training images") : Message::verbatim(name);
}

}  // namespace sharpbox
