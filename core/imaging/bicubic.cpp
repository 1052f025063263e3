#include "core/imaging/bicubic.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sharpbox {
namespace {

double cubic(double distance) {
    const double x = std::abs(distance);
    if (x <= 1) return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

struct Tap {
    int source;
    float weight;
};

/// For each result pixel from `first` on, the source pixels that make it.
std::vector<std::vector<Tap>> tapsAlong(int sourceLength, double factor, int first, int count) {
    const double stretch = std::max(1.0, 1 / factor);
    std::vector<std::vector<Tap>> all(count);
    for (int i = 0; i < count; ++i) {
        const double centre = (first + i + 0.5) / factor - 0.5;
        const int low = static_cast<int>(std::ceil(centre - 2 * stretch));
        const int high = static_cast<int>(std::floor(centre + 2 * stretch));
        double total = 0;
        for (int at = low; at <= high; ++at) total += cubic((at - centre) / stretch);
        for (int at = low; at <= high; ++at) {
            all[i].push_back({cv::borderInterpolate(at, sourceLength, cv::BORDER_REFLECT),
                              static_cast<float>(cubic((at - centre) / stretch) / total)});
        }
    }
    return all;
}

cv::Range sourceRange(const std::vector<std::vector<Tap>>& all) {
    cv::Range range(all[0][0].source, 0);
    for (const auto& taps : all) {
        for (const Tap& tap : taps) {
            range = {std::min(range.start, tap.source), std::max(range.end, tap.source + 1)};
        }
    }
    return range;
}

}  // namespace

cv::Mat resizeBicubic(const cv::Mat& source, double factor) {
    // Without the allowance, rounding in 1/3 could add a pixel.
    const auto scaled = [&](int side) { return static_cast<int>(std::ceil(side * factor - 1e-6)); };
    return resizeBicubic(source, factor, {0, 0, scaled(source.cols), scaled(source.rows)});
}

cv::Mat resizeBicubic(const cv::Mat& source, double factor, const cv::Rect& regionOfResult) {
    const auto rowTaps = tapsAlong(source.rows, factor, regionOfResult.y, regionOfResult.height);
    const auto columnTaps = tapsAlong(source.cols, factor, regionOfResult.x, regionOfResult.width);
    const cv::Range rows = sourceRange(rowTaps);
    const cv::Range columns = sourceRange(columnTaps);
    cv::Mat used;
    source(rows, columns).convertTo(used, CV_32F);

    const int channels = source.channels();
    cv::Mat result(regionOfResult.size(), source.type());
    cv::Mat blended(1, used.cols, used.type());
    cv::Mat line(1, result.cols, used.type());
    for (int y = 0; y < result.rows; ++y) {
        blended = cv::Scalar::all(0);
        auto* middle = blended.ptr<float>();
        for (const Tap& tap : rowTaps[y]) {
            const auto* row = used.ptr<float>(tap.source - rows.start);
            for (int i = 0; i < used.cols * channels; ++i) middle[i] += tap.weight * row[i];
        }
        auto* out = line.ptr<float>();
        for (const auto& taps : columnTaps) {
            for (int channel = 0; channel < channels; ++channel) {
                float sum = 0;
                for (const Tap& tap : taps) {
                    sum += tap.weight * middle[(tap.source - columns.start) * channels + channel];
                }
                *out++ = sum;
            }
        }
        line.convertTo(result.row(y), source.depth());
    }
    return result;
}

cv::Mat cropToMultiple(const cv::Mat& image, int divisor) {
    return image({0, 0, image.cols / divisor * divisor, image.rows / divisor * divisor});
}

}  // namespace sharpbox
