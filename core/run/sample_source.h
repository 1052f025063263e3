#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core.hpp>

namespace sharpbox {

/// An input and its targets. Every sample of a source has the same sizes and types.
using Sample = std::vector<cv::Mat>;

/// A task's training data. A sample is a pure function of the seed, the epoch and the index, so
/// neither threads nor resuming change what is learnt.
class SampleSource {
public:
    virtual ~SampleSource() = default;

    /// The samples in an epoch.
    virtual std::uint64_t size() const = 0;
    /// Is called from several threads at once. Throws if a file cannot be used.
    virtual Sample sample(std::uint64_t epoch, std::uint64_t index) const = 0;
};

}  // namespace sharpbox
