#pragma once

#include <functional>

#include <opencv2/core.hpp>

namespace sharpbox::sr {

/// Something that enlarges images: a network, or the bicubic baseline.
struct Upscaler {
    int scale = 1;
    int inputMultiple = 1;  ///< The sides of what `enlarge` is given divide by this.
    int tilePadding = 0;    ///< A multiple of inputMultiple.
    /// From float BGR in 0..1 to the same, not clamped.
    std::function<cv::Mat(const cv::Mat&)> enlarge;
};

Upscaler bicubicUpscaler(int scale);

/// Enlarges an image of any size, keeping its channels (1, 3 or 4) and its depth (8 or 16 bits).
/// `tile` is in input pixels, and 0 chooses one. The result is empty if `keepGoing`, which is asked
/// before each tile, said no.
cv::Mat upscale(const Upscaler& upscaler, const cv::Mat& image, int tile = 0,
                const std::function<bool()>& keepGoing = {});

}  // namespace sharpbox::sr
