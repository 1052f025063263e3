#include "core/compute/memory_trials.h"

#include "core/base/clock.h"
#include "core/base/error.h"
#include "core/compute/memory.h"
#include "core/compute/placement.h"

namespace sharpbox {

void addTrial(MemoryModel& model, torch::Device device, int batchSize, const TrialSteps& steps) {
    if (model.trials.contains(batchSize)) return;
    trimMemory(device);
    const Stopwatch stopwatch;
    try {
        steps(batchSize);
        synchronise(device);
    } catch (const std::exception& cause) {
        if (!isOutOfMemory(cause)) throw;
        model.failedAt = std::min(model.failedAt, batchSize);
        return;
    }
    // What was reserved, and not the peak in use, since the gaps between blocks take memory too.
    model.trials[batchSize] = {memoryUse(device).reserved, stopwatch.seconds()};
}

void confirmChoice(MemoryModel& model, torch::Device device, int wanted, std::uint64_t budget,
                   const TrialSteps& steps) {
    constexpr double kLongestSeconds = 30;
    while (const auto choice = model.choose(wanted, budget)) {
        const auto& [size, trial] = *model.trials.rbegin();
        if (model.trials.contains(choice->batchSize) ||
            trial.seconds * choice->batchSize / size > kLongestSeconds ||
            choice->peakBytes >
                model.otherBytes + memoryUse(device).free + memoryUse(device).reserved)
            return;
        addTrial(model, device, choice->batchSize, steps);
    }
}

}  // namespace sharpbox
