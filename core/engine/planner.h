#pragma once

#include "core/engine/replica.h"
#include "core/run/task.h"

namespace sharpbox {

/// Takes trial steps with a learner, which is of no use afterwards. `imageBytes` is the size of the
/// decoded training images. Needs a MemoryScope.
MemoryModel measureTrials(const Setup& setup, const ReplicaSettings& settings,
                          std::uint64_t imageBytes, const MemoryRequest& request,
                          const Pulse& pulse);

}  // namespace sharpbox
