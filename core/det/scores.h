#pragma once

#include <vector>

#include "core/det/label_line.h"
#include "core/det/postprocess.h"

namespace sharpbox::det {

/// Counts, which add up over images. A score with nothing to divide by is 0.
struct Tally {
    int hits = 0;
    int labels = 0;
    int detections = 0;

    Tally& operator+=(const Tally& other);
    double precision() const { return detections > 0 ? 1.0 * hits / detections : 0; }
    double recall() const { return labels > 0 ? 1.0 * hits / labels : 0; }
    double hmean() const { return hits > 0 ? 2.0 * hits / (labels + detections) : 0; }
};

/// ICDAR 2015's rule: a detection that lies mostly in an ignored box does not count, and each label
/// takes the first free detection whose IoU with it is above 0.5.
Tally matchBoxes(const std::vector<Box>& labels, const std::vector<Detection>& detections);

}  // namespace sharpbox::det
