#pragma once

namespace sharpbox {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace sharpbox
