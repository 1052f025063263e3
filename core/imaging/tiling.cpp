#include "core/imaging/tiling.h"

#include <algorithm>

namespace sharpbox {

std::vector<Tile> tilesOf(cv::Size size, int side, int padding) {
    const cv::Rect whole({}, size);
    std::vector<Tile> tiles;
    for (int y = 0; y < size.height; y += side) {
        for (int x = 0; x < size.width; x += side) {
            const cv::Rect padded(x - padding, y - padding, side + 2 * padding, side + 2 * padding);
            tiles.push_back({cv::Rect(x, y, side, side) & whole, padded & whole});
        }
    }
    return tiles;
}

cv::Rect centreOf(cv::Size size, int side) {
    const cv::Size part(std::min(side, size.width), std::min(side, size.height));
    return {{(size.width - part.width) / 2, (size.height - part.height) / 2}, part};
}

}  // namespace sharpbox
