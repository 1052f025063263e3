#include "core/det/detector.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/image_file.h"
#include "core/imaging/tiling.h"

namespace sharpbox::det {
namespace {

constexpr size_t kMostPixelsAtOnce = size_t{2048} * 2048;
// Multiples of 32, so that a tile's pixels fall on the network's grid as the whole image's would.
constexpr int kTileSide = 1280;
constexpr int kTileContext = 128;

}  // namespace

ImageMap Detector::mapOf(const cv::Mat& bgr) const {
    cv::Mat input;
    cv::resize(bgr, input, resize.sizeFor(bgr.size()));
    if (input.total() <= kMostPixelsAtOnce) return {toMap(probabilities(input)), bgr.size()};
    // Maps are joined before any box is looked for, so a line of text may cross any number of
    // tiles.
    const cv::Mat map(input.size(), CV_16U);
    for (const Tile& tile : tilesOf(input.size(), kTileSide, kTileContext)) {
        toMap(probabilities(input(tile.padded))(tile.core - tile.padded.tl()))
            .copyTo(map(tile.core));
    }
    return {map, bgr.size()};
}

ImageMap Detector::mapOf(const fs::path& image) const {
    const cv::Mat bgr = readImage(image);
    try {
        return mapOf(bgr);
    } catch (const std::exception& cause) {
        const Problem problem = problemsOf(cause).front();
        throw Error(problem.what, {image}, problem.fix);
    }
}

std::vector<Detection> Detector::detect(const fs::path& image) const {
    const ImageMap result = mapOf(image);
    return findBoxes(result.map, result.sourceSize, postProcess);
}

std::optional<Tally> evaluate(const Detector& detector, const Images& images,
                              const std::function<bool(size_t)>& keepGoing) {
    Tally total;
    for (size_t i = 0; i < images.size(); ++i) {
        if (!keepGoing(i)) return std::nullopt;
        total += Matching(images[i].boxes, detector.detect(images[i].file)).tally();
    }
    return total;
}

}  // namespace sharpbox::det
