#pragma once

#include <memory>
#include <string>
#include <vector>

#include <torch/torch.h>

#include "core/base/error.h"

namespace sharpbox {

/// What a replica is told when another one has failed or has gone.
struct ReplicaLost : Error {
    using Error::Error;
};

/// One replica's link to the others of a data-parallel run, be they threads or processes. All must
/// make the same calls in the same order, with tensors of the same size. A tensor is contiguous,
/// and on the CPU or the replica's own device.
class ReplicaGroup {
public:
    virtual ~ReplicaGroup() = default;

    virtual int rank() const { return 0; }
    virtual int size() const { return 1; }
    /// In place. Every replica gets the very same bits.
    virtual void sum(const torch::Tensor& /*tensor*/) {}
    virtual void broadcast(const torch::Tensor& /*tensor*/, int /*source*/) {}
    /// Throws if a replica is known to have gone. For long stretches with no exchange.
    virtual void check() {}
    /// Makes the others' calls throw, now and from now on.
    virtual void abandon(const std::string& /*reason*/) {}

    bool isLeader() const { return rank() == 0; }
};

/// The links of `size` replicas that are threads of this process.
std::vector<std::unique_ptr<ReplicaGroup>> makeThreadGroup(int size);

[[noreturn]] void failReplicaLost(int rank, const Message& reason);

}  // namespace sharpbox
