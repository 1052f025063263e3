#include "core/imaging/image_file.h"

#include <algorithm>
#include <array>
#include <climits>
#include <fstream>
#include <optional>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace sharpbox {
namespace {

constexpr std::array<std::string_view, 7> kImageEndings = {".png", ".jpg",  ".jpeg", ".bmp",
                                                           ".tif", ".tiff", ".webp"};

/// 0 if it lies outside `bytes`.
std::uint32_t numberAt(std::string_view bytes, size_t offset, size_t width, bool bigEndian = true) {
    if (offset + width > bytes.size()) return 0;
    std::uint32_t value = 0;
    for (size_t i = 0; i < width; ++i) {
        value = value << 8U | static_cast<uchar>(bytes[offset + (bigEndian ? i : width - 1 - i)]);
    }
    return value;
}

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8\xFF");
}

/// The offset of the first JPEG segment whose marker `wanted` accepts.
template <typename Predicate>
std::optional<size_t> findJpegSegment(std::string_view bytes, Predicate wanted) {
    for (size_t at = 2; numberAt(bytes, at, 1) == 0xFF; at += 2 + numberAt(bytes, at + 2, 2)) {
        if (wanted(numberAt(bytes, at + 1, 1))) return at;
    }
    return std::nullopt;
}

std::optional<cv::Size> sizeInHeader(std::string_view bytes) {
    const auto side = [&](size_t at, size_t width) {
        return static_cast<int>(std::min<std::uint32_t>(numberAt(bytes, at, width), INT_MAX));
    };
    cv::Size size;
    if (bytes.starts_with("\x89PNG")) {
        size = {side(16, 4), side(20, 4)};
    } else if (isJpeg(bytes)) {
        const auto frame = findJpegSegment(bytes, [](auto id) { return id >= 0xC0 && id <= 0xC2; });
        if (frame) size = {side(*frame + 7, 2), side(*frame + 5, 2)};
    }
    return size.empty() ? std::nullopt : std::optional(size);
}

/// libjpeg fills the missing part of such a file with grey.
bool isCutOffJpeg(std::string_view bytes) {
    if (!isJpeg(bytes)) return false;
    const auto scan = findJpegSegment(bytes, [](auto id) { return id == 0xDA; });
    return scan && bytes.find("\xFF\xD9", *scan) == std::string_view::npos;
}

int exifOrientation(const cv::Mat& block) {
    std::string_view tiff(block.ptr<char>(), block.total());
    if (tiff.starts_with("Exif")) tiff.remove_prefix(std::min<size_t>(6, tiff.size()));
    const bool big = tiff.starts_with("MM");
    const size_t table = numberAt(tiff, 4, 4, big);
    for (size_t i = 0; i < numberAt(tiff, table, 2, big); ++i) {
        const size_t entry = table + 2 + 12 * i;
        if (numberAt(tiff, entry, 2, big) == 0x0112) {
            return static_cast<int>(numberAt(tiff, entry + 8, 2, big));
        }
    }
    return 1;
}

cv::Mat upright(cv::Mat image, int orientation) {
    if (orientation >= 5 && orientation <= 8) image = image.t();
    if (orientation == 2 || orientation == 6) cv::flip(image, image, 1);
    if (orientation == 3 || orientation == 7) cv::flip(image, image, -1);
    if (orientation == 4 || orientation == 8) cv::flip(image, image, 0);
    return image;
}

cv::Mat decodeAsStored(const cv::Mat& bytes) {
    std::vector<int> kinds;
    std::vector<cv::Mat> blocks;
    cv::Mat image = cv::imdecodeWithMetadata(bytes, kinds, blocks, cv::IMREAD_UNCHANGED);
    for (size_t i = 0; i < kinds.size() && !image.empty(); ++i) {
        if (kinds[i] == cv::IMAGE_METADATA_EXIF) return upright(image, exifOrientation(blocks[i]));
    }
    return image;
}

bool isListed(const fs::directory_entry& entry) {
    std::error_code ignored;
    return hasImageEnding(entry.path()) && !toUtf8(entry.path().filename()).starts_with('.') &&
           entry.is_regular_file(ignored);
}

std::vector<fs::path> pathsOf(const std::vector<std::string>& names, const fs::path& folder) {
    std::vector<fs::path> files;
    files.reserve(names.size());
    for (const std::string& name : names) files.push_back(folder / fromUtf8(name));
    return files;
}

/// `flags` are those of cv::imdecode.
cv::Mat decode(const fs::path& file, int flags) {
    std::string bytes = readFile(file, INT_MAX);
    if (const auto size = sizeInHeader(bytes);
        size && std::int64_t{size->width} * size->height > kMaxImagePixels) {
        throw Error(msg("The image is %1x%2, and the limit is %3 pixels.", size->width,
                        size->height, kMaxImagePixels),
                    {file}, msg("Cut it into smaller images."));
    }
    cv::Mat image;
    if (!bytes.empty() && !isCutOffJpeg(bytes)) {
        const cv::Mat view(1, static_cast<int>(bytes.size()), CV_8U, bytes.data());
        try {
            image =
                flags == cv::IMREAD_UNCHANGED ? decodeAsStored(view) : cv::imdecode(view, flags);
        } catch (const cv::Exception& cause) {
            if (cause.err.find("MAX_IMAGE") != std::string::npos) {
                throw Error(
                    msg("The image is too large: the limits are %1 pixels, and a million a side.",
                        kMaxImagePixels),
                    {file}, msg("Cut it into smaller images."));
            }
            image.release();
        }
    }
    if (image.empty()) {
        throw Error(msg("This image is damaged, cut off, or not an image."), {file},
                    msg("Save it again as PNG or JPEG, or remove it."));
    }
    return image;
}

}  // namespace

cv::Mat readImage(const fs::path& file, PixelFormat format) {
    if (format == PixelFormat::Bytes) return decode(file, cv::IMREAD_COLOR);
    cv::Mat image = readImageAsStored(file);
    const bool wantsGrey = format == PixelFormat::FullGrey;
    if (image.channels() == 1 && !wantsGrey) cv::cvtColor(image, image, cv::COLOR_GRAY2BGR);
    if (image.channels() == 4) cv::cvtColor(image, image, cv::COLOR_BGRA2BGR);
    if (image.channels() == 3 && wantsGrey) cv::cvtColor(image, image, cv::COLOR_BGR2GRAY);
    return image;
}

cv::Mat readThumbnail(const fs::path& file, int side) {
    int flags = cv::IMREAD_COLOR;
    if (lowerExtension(file).starts_with(".jp")) {
        const cv::Size size = readImageSize(file);
        if (std::max(size.width, size.height) >= 2 * side) flags = cv::IMREAD_REDUCED_COLOR_2;
        if (std::max(size.width, size.height) >= 8 * side) flags = cv::IMREAD_REDUCED_COLOR_8;
    }
    cv::Mat image = decode(file, flags);
    const double factor = std::min(1.0, 1.0 * side / std::max(image.cols, image.rows));
    cv::resize(
        image, image,
        {std::max(1, cvRound(image.cols * factor)), std::max(1, cvRound(image.rows * factor))}, 0,
        0, cv::INTER_AREA);
    return image;
}

cv::Mat toBytes(const cv::Mat& image) {
    if (image.depth() == CV_8U) return image;
    cv::Mat bytes;
    image.convertTo(bytes, CV_8U, image.depth() == CV_16U ? 1.0 / 257 : 255);
    return bytes;
}

cv::Mat toUnitFloats(const cv::Mat& image) {
    if (image.depth() == CV_32F) return image.clone();
    cv::Mat values;
    image.convertTo(values, CV_32F, image.depth() == CV_16U ? 1.0 / 65535 : 1.0 / 255);
    return values;
}

cv::Mat readImageAsStored(const fs::path& file) {
    cv::Mat image = decode(file, cv::IMREAD_UNCHANGED);
    if ((image.depth() != CV_8U && image.depth() != CV_16U) || image.channels() == 2) {
        throw Error(msg("This image's pixel format is not supported."), {file},
                    msg("Save it as a PNG with 8 or 16 bits."));
    }
    return image;
}

cv::Size readImageSize(const fs::path& file) {
    // A camera's metadata can put a JPEG's frame header well past the first block.
    for (const std::streamsize length : {4096, 1 << 18}) {
        std::ifstream stream(file, std::ios::binary);
        std::string start(length, '\0');
        start.resize(stream.read(start.data(), length).gcount());
        if (const auto size = sizeInHeader(start)) return *size;
    }
    return readImage(file).size();
}

cv::Size readImageSizeOrEmpty(const fs::path& file) {
    try {
        return readImageSize(file);
    } catch (const Error&) {
        return {};
    }
}

void writeImage(const fs::path& file, const cv::Mat& image) {
    const std::string ending = lowerExtension(file);
    const bool holdsAll = ending == ".png" || ending.starts_with(".tif");
    if (!holdsAll && (image.depth() != CV_8U || (image.channels() == 4 && ending != ".webp"))) {
        throw Error(msg("A %1 file cannot hold this image's transparency or 16 bits.", ending),
                    {file}, msg("End the name in .png."));
    }
    std::vector<uchar> bytes;
    if (!hasImageEnding(file) || !cv::imencode(ending, image, bytes)) {
        throw Error(msg("The image could not be saved as \"%1\".", ending), {file},
                    msg("End the name in .png."));
    }
    writeFileAtomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool hasImageEnding(const fs::path& file) {
    return std::ranges::find(kImageEndings, lowerExtension(file)) != kImageEndings.end();
}

std::vector<std::string> listImageNames(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (isListed(entry)) names.push_back(toUtf8(entry.path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

bool holdsImages(const fs::path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(fs::directory_iterator(folder, ignored), isListed);
}

std::vector<fs::path> requireImages(const fs::path& folder) {
    return pathsOf(requireImageNames(folder), folder);
}

std::vector<std::string> requireImageNames(const fs::path& folder) {
    if (!isFolder(folder)) {
        throw Error(msg("There is no such folder."), {folder}, msg("Check the path."));
    }
    std::vector<std::string> files = listImageNames(folder);
    if (files.empty()) {
        throw Error(msg("This folder holds no images."), {folder},
                    msg("Choose the folder that has the PNG, JPEG, BMP, TIFF or WebP files "
                        "directly in it."));
    }
    return files;
}

}  // namespace sharpbox
