#pragma once

#include <memory>

#include "core/compute/replica_group.h"
#include "core/run/launch.h"
#include "core/run/run_log.h"

namespace sharpbox {

/// Meets the launcher's other processes through LibTorch's c10d, and waits until all have come.
/// Tensors on a card go over NCCL if this build has it, and all others over Gloo.
std::unique_ptr<ReplicaGroup> joinProcessGroup(const Launch& launch, torch::Device device,
                                               RunLog& log);

}  // namespace sharpbox
