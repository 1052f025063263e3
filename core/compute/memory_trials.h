#pragma once

#include <functional>

#include <torch/torch.h>

#include "core/device/memory_model.h"

namespace sharpbox {

/// Takes whole training steps with a batch of the given size. It may run out of memory.
using TrialSteps = std::function<void(int batchSize)>;

/// Adds a trial at `batchSize` to the model, unless it has one. Needs a MemoryScope.
void addTrial(MemoryModel& model, torch::Device device, int batchSize, const TrialSteps& steps);

/// Tries the model's choice for `wanted` samples, and the next choice if that was too large, for as
/// long as the trials are quick. A slow one is left to the model's line.
void confirmChoice(MemoryModel& model, torch::Device device, int wanted, std::uint64_t budget,
                   const TrialSteps& steps);

}  // namespace sharpbox
