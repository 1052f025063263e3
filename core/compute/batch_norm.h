#pragma once

#include "core/compute/epilogue.h"
#include "core/compute/replica_group.h"

namespace sharpbox {

inline constexpr double kNormEpsilon = 1e-5;

struct NormTensors {
    torch::Tensor weight;
    torch::Tensor bias;
    torch::Tensor mean;  ///< This and the variance are the running statistics.
    torch::Tensor variance;
};

/// Batch norm with a momentum of 0.1. Inside a SharedPass that shares statistics, they are those of
/// all replicas' batches together.
torch::Tensor batchNorm(const torch::Tensor& input, const NormTensors& norm, bool isTraining,
                        const Epilogue& epilogue = {});

/// The same, but never shared. In training, the running statistics may be undefined.
torch::Tensor batchNormAlone(const torch::Tensor& input, const NormTensors& norm, bool isTraining,
                             const Epilogue& epilogue);

/// This thread's forward and backward passes, as one replica's part of a step.
///
/// A replica that runs out of memory cannot know which exchange the others have come to. So all
/// exchanges of a pass have one size, and any of them can carry the news that it is called off.
class SharedPass {
public:
    SharedPass(ReplicaGroup& group, torch::Device device, bool sharesStatistics);
    ~SharedPass();
    SharedPass(const SharedPass&) = delete;
    SharedPass& operator=(const SharedPass&) = delete;

    /// Each replica calls it once, at its end. Returns whether all of them had the memory.
    bool finish(bool hadMemory);

    /// The sum of a short row over all replicas. Throws an out-of-memory error if one had that.
    torch::Tensor sum(const torch::Tensor& row);

private:
    bool exchange(bool hadMemory);

    ReplicaGroup* group_;
    torch::Tensor message_;
    bool isCalledOff_ = false;
};

}  // namespace sharpbox
