#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core.hpp>

#include "core/base/paths.h"

// A colour cv::Mat is BGR or BGRA everywhere in Sharpbox, as OpenCV expects.
namespace sharpbox {

/// OpenCV's own limit.
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{1} << 30;

/// The full formats keep a file's 16 bits, if it has them.
enum class PixelFormat : std::uint8_t { Bytes, FullColour, FullGrey };

/// BGR or grey, turned upright by its EXIF orientation.
cv::Mat readImage(const fs::path& file, PixelFormat format = PixelFormat::Bytes);

/// 8-bit BGR of at most `side` pixels. A JPEG is not decoded in full for it.
cv::Mat readThumbnail(const fs::path& file, int side);

/// From 8 or 16 bits, or from floats of 0 to 1. The first may share the pixels; the second copies.
cv::Mat toBytes(const cv::Mat& image);
cv::Mat toUnitFloats(const cv::Mat& image);

/// Upright too, but with its own 1, 3 or 4 channels and its own 8 or 16 bits.
cv::Mat readImageAsStored(const fs::path& file);

/// The size before any EXIF rotation. PNG and JPEG files are not decoded for it.
cv::Size readImageSize(const fs::path& file);
/// Empty if the file cannot be read.
cv::Size readImageSizeOrEmpty(const fs::path& file);

/// Atomically, in the format that the ending names. What that cannot hold (alpha, 16 bits) is an
/// error.
void writeImage(const fs::path& file, const cv::Mat& image);

bool hasImageEnding(const fs::path& file);

/// The names of the images directly in `folder`, sorted. Hidden files and strays are left out.
std::vector<std::string> listImageNames(const fs::path& folder);
bool holdsImages(const fs::path& folder);

/// The same images, but a missing or empty folder is an error. Names alone are much quicker.
std::vector<fs::path> requireImages(const fs::path& folder);
std::vector<std::string> requireImageNames(const fs::path& folder);

}  // namespace sharpbox
