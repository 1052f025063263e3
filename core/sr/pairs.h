#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/paths.h"

namespace sharpbox::sr {

/// Benchmarks cut images to a multiple of 12 before shrinking, so a sharp image may be this much
/// larger than its partner accounts for.
inline constexpr int kMaxCutOff = 11;

struct PairFiles {
    fs::path sharp;
    fs::path partner;  ///< Empty if the small image is made by shrinking.
};

/// Gives each image of `sharpFolder` its partner, whose stem is `pattern` with the sharp stem for
/// "{}". Endings and letter case may differ, and a suffix such as "x4" for `scale` is found too.
/// Throws if one is missing. `partnerFolder` may be empty.
std::vector<PairFiles> findPairs(const fs::path& sharpFolder, const fs::path& partnerFolder,
                                 const std::string& pattern, int scale, Problems& warnings);

/// Throws unless the sharp image is `scale` times its partner, give or take `allowance` extra
/// pixels.
void requireScale(const PairFiles& pair, cv::Size sharp, cv::Size partner, int scale,
                  int allowance);

}  // namespace sharpbox::sr
