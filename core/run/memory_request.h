#pragma once

#include "core/device/memory_model.h"

namespace sharpbox {

struct MemoryRequest {
    /// In a step, on one device. With 0 there is only a quick look, and no trial of a choice.
    int samples = 0;
    std::uint64_t budgetBytes = 0;  ///< 0 for nine tenths of what is free now.

    std::uint64_t budgetOn(const MemoryModel& model) const;
    /// Throws if not even a batch of 1 fits.
    BatchChoice choiceOn(const MemoryModel& model) const;
};

}  // namespace sharpbox
