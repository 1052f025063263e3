#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/message.h"
#include "core/data/data_set.h"
#include "core/run/previews.h"

namespace sharpbox {

/// One sample exactly as training gets it, and how it came about.
struct PatchPreview {
    std::vector<PreviewPane> panes;
    Polygon placeInSource;
    std::vector<Message> draws;  ///< The augmentation's values, in order.
};

/// For a training sample of a DataSet, in an epoch. For one thread at a time.
using PatchPreviewer = std::function<PatchPreview(const DataSample&, std::uint64_t epoch)>;

}  // namespace sharpbox
