#pragma once

#include <memory>

#include "core/compute/custom_gradient.h"
#include "core/compute/gpu.h"

namespace sharpbox {

/// Records a step's kernels once it has been steady for a while, and from then on runs them all
/// with one launch. Small networks spend most of a step on launches.
class StepGraph {
public:
    using Batches = std::vector<Tensors>;

    /// To be called before each step. `kind` tells steps apart that do other work on like batches.
    /// Returns whether this one is to be replayed.
    bool isSteady(std::int64_t kind, const Batches& batches);
    /// The next steps count as new, and the recording's memory is free again.
    void forget();

    /// Unless it has a recording, it makes one of `work`, on batches of its own. Throws if that
    /// cannot be done, and then nothing has run.
    void record(torch::Device device, const Batches& batches,
                const std::function<void(Batches&)>& work);
    void replay(const Batches& batches) const;

private:
    std::vector<std::int64_t> signature_;
    int repeats_ = 0;
    Batches inputs_;
    std::unique_ptr<gpu::Graph> graph_;
};

}  // namespace sharpbox
