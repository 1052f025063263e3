#pragma once

#include <opencv2/core.hpp>

// MATLAB's imresize, which super-resolution benchmarks are made with: cubic constant -0.5,
// anti-aliasing, mirrored borders, and no rounding between the two passes. OpenCV's cubic differs
// in all of these. The result has the type of the source.
namespace sharpbox {

cv::Mat resizeBicubic(const cv::Mat& source, double factor);

/// The pixels that resizeBicubic() would give inside `regionOfResult`, at the cost of those alone.
cv::Mat resizeBicubic(const cv::Mat& source, double factor, const cv::Rect& regionOfResult);

/// A view of `image`, cut at the right and the bottom so that `divisor` divides its sides.
cv::Mat cropToMultiple(const cv::Mat& image, int divisor);

}  // namespace sharpbox
