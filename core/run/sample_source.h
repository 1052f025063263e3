#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core.hpp>

namespace sharpbox {

/// An input and its targets. Every sample of a source has the same sizes and types.
using Sample = std::vector<cv::Mat>;

/// A sample that is only a crop of each whole image, turned in this order and scaled to 0..1.
struct Cutout {
    std::vector<cv::Rect> places;
    bool mirrors = false;
    bool flips = false;
    bool transposes = false;
};

/// A task's training data. A sample is a pure function of the seed, the epoch and the index, so
/// neither threads nor resuming change what is learnt.
class SampleSource {
public:
    virtual ~SampleSource() = default;

    /// The samples in an epoch.
    virtual std::uint64_t size() const = 0;
    /// Is called from several threads at once. Throws if a file cannot be used.
    virtual Sample sample(std::uint64_t epoch, std::uint64_t index) const = 0;

    /// Above 0 if every sample is a Cutout of original(index % originalCount()), so that the images
    /// can be kept on the device.
    virtual size_t originalCount() const { return 0; }
    virtual Sample original(size_t /*number*/) const { return {}; }
    /// `size` is that of the original's last image.
    virtual Cutout cutout(std::uint64_t /*epoch*/, std::uint64_t /*index*/,
                          cv::Size /*size*/) const {
        return {};
    }
};

}  // namespace sharpbox
