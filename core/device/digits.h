#pragma once

#include <cstdint>
#include <vector>

#include "core/base/paths.h"

namespace sharpbox {

/// Light digits on black, 28 pixels square.
struct Digits {
    static constexpr int kSide = 28;

    std::vector<std::uint8_t> pixels;
    std::vector<std::uint8_t> labels;
};

/// Always the same ones.
Digits generateDigits(int count);

/// The first pair of MNIST's image and label files in `folder`, gzipped or not.
Digits readMnist(const fs::path& folder);

}  // namespace sharpbox
