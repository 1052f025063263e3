#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace sharpbox {

struct Tile {
    cv::Rect core;    ///< The part of the image that this tile is responsible for.
    cv::Rect padded;  ///< The core with its context, inside the image.
};

/// Tiles whose cores cover `size` exactly once.
std::vector<Tile> tilesOf(cv::Size size, int side, int padding);

/// At most `side` pixels square, in the middle of `size`.
cv::Rect centreOf(cv::Size size, int side);

inline cv::Rect scaled(const cv::Rect& rect, int factor) {
    return {rect.tl() * factor, rect.size() * factor};
}

}  // namespace sharpbox
