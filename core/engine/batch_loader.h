#pragma once

#include <condition_variable>
#include <cstdint>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include <torch/torch.h>

#include "core/base/error.h"
#include "core/run/sample_source.h"

namespace sharpbox {

struct Batch {
    std::vector<torch::Tensor> tensors;  ///< One for each image of a Sample; see stackImages().
    Problems skipped;                    ///< Samples that could not be made, and were replaced.
};

/// Hands out batches in order, preparing the next ones on threads. Batches run on across epochs, so
/// every batch is full and no sample is dropped, however small the data set.
class BatchLoader {
public:
    struct Settings {
        std::uint64_t seed = 0;
        int batchSize = 1;
        int threads = 0;  ///< With none, next() does the work.
        bool shuffle = true;
        int replicas = 1;  ///< Each takes every such batch, and leaves the rest to the others.
        torch::Device device = torch::kCPU;  ///< For a card, batches come in pinned memory.

        std::uint64_t stride() const { return std::uint64_t{1} * batchSize * replicas; }
        /// The epoch and the index of the sample at `position`, in a source of `size`.
        std::pair<std::uint64_t, std::uint64_t> sampleAt(std::uint64_t position,
                                                         std::uint64_t size) const;
    };

    /// `position` is the number of samples that were used before.
    BatchLoader(const SampleSource& source, const Settings& settings, std::uint64_t position);
    ~BatchLoader();
    BatchLoader(const BatchLoader&) = delete;
    BatchLoader& operator=(const BatchLoader&) = delete;

    Batch next();

private:
    void work();
    Batch prepare(std::uint64_t position) const;
    Sample sampleOrSubstitute(std::uint64_t position, Problems& skipped) const;

    const SampleSource* source_;
    Settings settings_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t nextToHandOut_;
    std::uint64_t nextToPrepare_;
    std::map<std::uint64_t, std::future<Batch>> underWay_;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace sharpbox
