#pragma once

#include <vector>

#include "core/config/options.h"
#include "core/imaging/polygons.h"

namespace sharpbox::det {

/// PaddleOCR's DBPostProcess.
struct PostProcess {
    double threshold = 0.3;
    double boxThreshold = 0.6;
    double unclipRatio = 1.5;
    int maxCandidates = 1000;
    bool dilates = false;
    bool scoresContour = false;  ///< score_mode: slow.
    bool givesPolygons = false;  ///< box_type: poly.

    static PostProcess of(const Options& options);
};

struct Detection {
    Polygon
        points;  ///< Whole pixels of the source. A quad starts at its top left, and goes clockwise.
    double score = 0;
};

/// The boxes in a map of probabilities, scaled to an image of `sourceSize`.
std::vector<Detection> findBoxes(const cv::Mat& probabilities, cv::Size sourceSize,
                                 const PostProcess& settings);

}  // namespace sharpbox::det
