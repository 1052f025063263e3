#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/det/data.h"
#include "core/det/input.h"
#include "core/det/postprocess.h"
#include "core/det/scores.h"

namespace sharpbox::det {

struct Detector {
    /// From 8-bit BGR whose sides divide by 32, to a float map of the same size.
    std::function<cv::Mat(const cv::Mat&)> probabilities;
    ResizeRule resize;
    PostProcess postProcess;

    std::vector<Detection> detect(const cv::Mat& bgr) const;
    /// The same, with any error placed at the file.
    std::vector<Detection> detect(const fs::path& image) const;
};

/// `keepGoing` gets the number of images done. The result is empty if it said no.
std::optional<Tally> evaluate(const Detector& detector, const Images& images,
                              const std::function<bool(size_t)>& keepGoing);

}  // namespace sharpbox::det
