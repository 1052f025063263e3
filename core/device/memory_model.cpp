#include "core/device/memory_model.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace sharpbox {

std::uint64_t MemoryModel::peakBytes(int batchSize, int accumulationSteps) const {
    auto upper = trials.lower_bound(batchSize);
    if (upper == trials.end()) --upper;
    if (upper == trials.begin() && trials.size() > 1) ++upper;
    // With one trial, the line starts at nothing, which can only be too high.
    const bool isAlone = upper == trials.begin();
    const double lowSize = isAlone ? 0 : std::prev(upper)->first;
    const auto high = static_cast<double>(upper->second.tensorBytes);
    const double low =
        isAlone ? 0 : std::min(high, static_cast<double>(std::prev(upper)->second.tensorBytes));
    const auto step = static_cast<std::uint64_t>(
        std::max(0.0, std::lerp(low, high, (batchSize - lowSize) / (upper->first - lowSize))));
    return otherBytes +
           std::max(validationBytes, step + waitingBytes * batchSize * (accumulationSteps - 1));
}

std::optional<BatchChoice> MemoryModel::choose(int samples, std::uint64_t budget) const {
    if (trials.empty()) return std::nullopt;
    for (int size = std::min(samples, failedAt - 1); size > 0; --size) {
        const BatchChoice choice{size, samples / size, peakBytes(size, samples / size)};
        if (samples % size == 0 && choice.peakBytes <= budget) return choice;
    }
    return std::nullopt;
}

}  // namespace sharpbox
