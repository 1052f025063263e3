#include "core/device/digits.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>
#define ZLIB_CONST
#include <zlib.h>

#include "core/base/files.h"
#include "core/base/random.h"

namespace sharpbox {
namespace {

constexpr size_t kMostBytes = 64U << 20U;
constexpr size_t kPixels = size_t{Digits::kSide} * Digits::kSide;

[[noreturn]] void failNotMnist(const fs::path& file) {
    throw Error(msg("This is not a whole MNIST file."), {file}, msg("Download it again."));
}

std::string unpacked(const fs::path& file) {
    std::string packed = readFile(file, kMostBytes);
    if (!packed.starts_with("\x1F\x8B")) return packed;
    std::string bytes(kMostBytes, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    const bool isWhole =
        inflateInit2(&stream, kGzipWindow) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!isWhole) failNotMnist(file);
    bytes.resize(stream.total_out);
    return bytes;
}

/// An IDX file of bytes has a magic number that ends in its count of axes, and then their lengths.
std::vector<std::uint8_t> valuesIn(const fs::path& file, char axes) {
    const std::string bytes = unpacked(file);
    const size_t header = 4 + 4 * static_cast<size_t>(axes);
    if (bytes.size() <= header || !bytes.starts_with(std::string{0, 0, 8, axes}))
        failNotMnist(file);
    return {bytes.begin() + static_cast<std::ptrdiff_t>(header), bytes.end()};
}

}  // namespace

Digits generateDigits(int count) {
    Digits digits;
    RandomStream random({RandomStream::key("digits")});
    for (int i = 0; i < count; ++i) {
        const int label = random.integer(0, 9);
        cv::Mat image = cv::Mat::zeros(Digits::kSide, Digits::kSide, CV_8U);
        cv::putText(image, std::to_string(label), {random.integer(3, 10), random.integer(20, 26)},
                    cv::FONT_HERSHEY_SIMPLEX, random.uniform(0.6, 0.9), 255, random.integer(1, 2));
        const double slant = random.uniform(-0.35, 0.35);
        cv::warpAffine(image.clone(), image, cv::Matx23d(1, slant, -14 * slant, 0, 1, 0),
                       image.size());
        digits.pixels.insert(digits.pixels.end(), image.datastart, image.dataend);
        digits.labels.push_back(static_cast<std::uint8_t>(label));
    }
    return digits;
}

Digits readMnist(const fs::path& folder) {
    for (const std::string set : {"train", "t10k"}) {
        for (const char* ending : {"-ubyte", "-ubyte.gz"}) {
            const fs::path images = folder / (set + "-images-idx3") += ending;
            const fs::path labels = folder / (set + "-labels-idx1") += ending;
            if (!isFile(images)) continue;
            Digits digits{valuesIn(images, 3), valuesIn(labels, 1)};
            if (digits.labels.size() < 500 || std::ranges::max(digits.labels) > 9)
                failNotMnist(labels);
            if (digits.pixels.size() != digits.labels.size() * kPixels) failNotMnist(images);
            return digits;
        }
    }
    throw Error(msg("This folder has no MNIST files."), {folder},
                msg("It needs t10k-images-idx3-ubyte and t10k-labels-idx1-ubyte, or the train "
                    "ones. They may be gzipped."));
}

}  // namespace sharpbox
