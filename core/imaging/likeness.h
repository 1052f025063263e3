#pragma once

#include <cstdint>

#include <opencv2/core.hpp>

// How alike two 8-bit BGR images are.
namespace sharpbox {

/// Equal for equal pixels, whatever the file's format.
std::uint64_t pixelHash(const cv::Mat& image);

/// Differs in few bits, if any, between an image and a resized or recompressed copy.
std::uint64_t lookHash(const cv::Mat& image);

/// Whether one is a resized or recompressed copy of the other.
bool looksTheSame(const cv::Mat& a, const cv::Mat& b);

struct PairMatch {
    bool isUnrelated = false;
    cv::Point2f shift;  ///< Of the small image's content, in its pixels. Zero unless it is clear.
};

/// Compares the middle of a small image with its sharp partner, shrunk. A pair with too little
/// detail to tell is taken to match.
PairMatch matchPair(const cv::Mat& sharp, const cv::Mat& small);

}  // namespace sharpbox
