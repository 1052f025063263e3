#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/base/error.h"
#include "core/run/metric_log.h"
#include "core/run/run_info.h"

// Plain advice while a run goes on. Each hint rests on the run's records, and quotes them.
namespace sharpbox {

struct RunFacts {
    const RunInfo& info;
    /// Every value of that name so far, the newest last.
    std::function<std::span<const double>(std::string_view name, MetricRecord::Kind kind)> values;

    /// The mean of a training value's last `count` records, if it has that many.
    std::optional<double> recentMean(std::string_view name, size_t count) const;
};

/// That the device waits for its data.
Problems commonHints(const RunFacts& run);

/// That the main score has fallen from its best, by more than `margin`, and keeps away from it.
Problems worseningHint(const RunFacts& run, double margin);

}  // namespace sharpbox
