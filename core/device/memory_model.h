#pragma once

#include <climits>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace sharpbox {

struct BatchChoice {
    int batchSize = 0;
    int accumulationSteps = 0;
    std::uint64_t peakBytes = 0;
};

/// How a config's peak memory grows with its batch, from trial steps. On a card that is its VRAM,
/// and on the CPU the whole process's RAM.
struct MemoryModel {
    struct Trial {
        std::uint64_t tensorBytes = 0;
        double seconds = 0;
    };

    std::string device;
    std::string cardName;               ///< Empty for the CPU.
    std::map<int, Trial> trials;        ///< By batch size.
    int failedAt = INT_MAX;             ///< The smallest batch that ran out of memory.
    std::uint64_t validationBytes = 0;  ///< The tensors of a validation.
    std::uint64_t otherBytes = 0;    ///< All that is no tensor: libraries, images, a CUDA context.
    std::uint64_t waitingBytes = 0;  ///< A sample that waits for its turn in an accumulation.
    std::uint64_t availableBytes = 0;  ///< What a run could have now.

    /// Measured at a trial's size, and on a line through the nearest two otherwise. There must be a
    /// trial.
    std::uint64_t peakBytes(int batchSize, int accumulationSteps = 1) const;

    /// The largest batch within `budget` whose accumulation makes exactly `samples` a step.
    std::optional<BatchChoice> choose(int samples, std::uint64_t budget) const;
};

}  // namespace sharpbox
