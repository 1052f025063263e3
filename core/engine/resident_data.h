#pragma once

#include <optional>
#include <vector>

#include "core/base/work.h"
#include "core/compute/custom_gradient.h"
#include "core/engine/batch_loader.h"

namespace sharpbox {

/// A data set whose whole images lie on the device, where its batches are cut out of them.
class ResidentData {
public:
    /// Nothing if the source's samples are not plain cutouts, if the images need more than
    /// `budgetBytes`, or if one cannot be read.
    static std::optional<ResidentData> load(const SampleSource& source, torch::Device device,
                                            std::uint64_t budgetBytes,
                                            const Pulse& pulse = noPulse);

    /// What a BatchLoader would give at that position.
    Tensors batchAt(const BatchLoader::Settings& settings, std::uint64_t position) const;

private:
    explicit ResidentData(const SampleSource& source) : source_(&source) {}

    const SampleSource* source_;
    std::vector<Tensors> originals_;  ///< HWC.
};

}  // namespace sharpbox
