#include "core/sr/upscaler.h"

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/imaging/bicubic.h"
#include "core/imaging/image_file.h"
#include "core/imaging/tiling.h"

namespace sharpbox::sr {
namespace {

// Benchmark images fit in one such tile, and the largest RRDB needs about 1 GB for it.
constexpr int kAutomaticTile = 384;

int roundUp(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

cv::Mat enlargeTile(const Upscaler& upscaler, const cv::Mat& tile) {
    const double white = tile.depth() == CV_8U ? 255 : 65535;
    cv::Mat values;
    tile.convertTo(values, CV_32F, 1 / white);
    cv::Mat colour = values;
    if (tile.channels() != 3) {
        cv::cvtColor(values, colour,
                     tile.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
    }
    cv::Mat padded;
    cv::copyMakeBorder(colour, padded, 0, roundUp(tile.rows, upscaler.inputMultiple) - tile.rows, 0,
                       roundUp(tile.cols, upscaler.inputMultiple) - tile.cols, cv::BORDER_REFLECT);
    cv::Mat large = upscaler.enlarge(padded)({{}, tile.size() * upscaler.scale});
    if (tile.channels() == 1) cv::cvtColor(large, large, cv::COLOR_BGR2GRAY);
    if (tile.channels() == 4) {
        // Networks learn colour, and would invent texture in a mask.
        cv::Mat alpha;
        cv::extractChannel(values, alpha, 3);
        cv::cvtColor(large, large, cv::COLOR_BGR2BGRA);
        cv::insertChannel(resizeBicubic(alpha, upscaler.scale), large, 3);
    }
    cv::Mat result;
    large.convertTo(result, tile.depth(), white);
    return result;
}

}  // namespace

Upscaler bicubicUpscaler(int scale) {
    return {scale, 1, 2, [scale](const cv::Mat& image) { return resizeBicubic(image, scale); }};
}

cv::Mat upscale(const Upscaler& upscaler, const cv::Mat& image, int tile,
                const std::function<bool()>& keepGoing) {
    const int scale = upscaler.scale;
    if (static_cast<std::int64_t>(image.total()) * scale * scale > kMaxImagePixels) {
        throw Error(
            msg("The result would have more than %1 pixels, which is the limit.", kMaxImagePixels),
            {}, msg("Cut it into smaller images."));
    }
    const int side = roundUp(tile > 0 ? tile : kAutomaticTile, upscaler.inputMultiple);
    cv::Mat result(image.size() * scale, image.type());
    for (const Tile& part : tilesOf(image.size(), side, std::max(upscaler.tilePadding, 2))) {
        if (keepGoing && !keepGoing()) return {};
        const cv::Mat large = enlargeTile(upscaler, image(part.padded));
        large(scaled(part.core - part.padded.tl(), scale)).copyTo(result(scaled(part.core, scale)));
    }
    return result;
}

}  // namespace sharpbox::sr
