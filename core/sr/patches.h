#pragma once

#include <cstdint>
#include <vector>

#include "core/config/options.h"
#include "core/imaging/image_cache.h"
#include "core/run/sample_source.h"
#include "core/sr/pairs.h"

namespace sharpbox::sr {

/// Random crops for training. A sample is the small crop and then the sharp one, in 8-bit BGR.
class PatchSource : public SampleSource {
public:
    PatchSource(std::vector<PairFiles> pairs, const Options& options);

    std::uint64_t size() const override { return pairs_.size() * enlargeRatio_; }
    Sample sample(std::uint64_t epoch, std::uint64_t index) const override;

private:
    std::vector<PairFiles> pairs_;
    std::uint64_t seed_;
    std::uint64_t enlargeRatio_;
    int scale_;
    int smallSide_;
    bool mirrors_;
    bool rotates_;
    mutable ImageCache cache_;
};

}  // namespace sharpbox::sr
