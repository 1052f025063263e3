#pragma once

#include <cstdint>
#include <vector>

#include "core/base/work.h"
#include "core/data/data_set.h"
#include "core/imaging/likeness.h"

namespace sharpbox {

/// What decoding a sample showed.
struct Inspection {
    cv::Size size;
    cv::Size partnerSize;
    std::uint64_t pixels = 0;
    std::uint64_t partnerPixels = 0;
    std::uint64_t look = 0;
    PairMatch match;
};

/// Decodes every usable sample on several cores, sets its size, and rejects those that cannot be
/// read. For a large set the results are cached, so that only changed files are read again.
std::vector<Inspection> inspectImages(DataSet& set, const Pulse& pulse);

/// Warns of images that are there twice, and of training images that validation has too.
void findRepeats(DataSet& set, const std::vector<Inspection>& inspections, const Pulse& pulse);

}  // namespace sharpbox
