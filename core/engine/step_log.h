#pragma once

#include <cstdint>
#include <vector>

#include "core/compute/stepper.h"
#include "core/run/metric_log.h"

namespace sharpbox {

/// Sums up what the steps reported: the mean of each loss, and the steps that were not finite.
class StepLog {
public:
    /// Returns the steps among `reports` that were skipped for not being finite.
    std::vector<std::int64_t> add(const std::vector<PhaseReport>& reports);

    /// Since the last call.
    NamedValues takeMeans();

    /// How many of the latest steps in a row were not finite.
    int streak() const { return streak_; }

private:
    struct Sum {
        std::string name;
        double total = 0;
        int count = 0;
    };

    std::vector<Sum> sums_;
    int streak_ = 0;
};

}  // namespace sharpbox
