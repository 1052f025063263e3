#include "core/run/memory_request.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace sharpbox {

std::uint64_t MemoryRequest::budgetOn(const MemoryModel& model) const {
    if (budgetBytes > 0) return budgetBytes;
    return model.availableBytes -
           (model.availableBytes - std::min(model.availableBytes, model.otherBytes)) / 10;
}

BatchChoice MemoryRequest::choiceOn(const MemoryModel& model) const {
    if (const auto choice = model.choose(samples, budgetOn(model))) return *choice;
    throw Error(
        msg("Even a batch of 1 needs %1, and the budget is %2.",
            formatBytes(model.peakBytes(1, samples)), formatBytes(budgetOn(model))),
        {}, msg("Use a smaller crop or network, mixed precision, or activation checkpointing."));
}

}  // namespace sharpbox
