#include "core/compute/cpu/threads.h"

#include <atomic>

#include <ATen/TensorIterator.h>
#include <torch/torch.h>

namespace sharpbox::cpu {
namespace {

/// On a cache line of its own.
struct alignas(64) Share {
    std::atomic<Index> next = 0;
    Index end = 0;
};

/// at::parallel_for is inline, so it would need our own OpenMP library, which may not be the one
/// that LibTorch was built with.
void onThreads(Index count, const std::function<void(Index thread)>& work) {
    const torch::Tensor numbers = torch::empty(count, torch::kUInt8);
    const auto* start = static_cast<const char*>(numbers.data_ptr());
    at::TensorIteratorConfig().add_const_input(numbers).build().for_each(
        [&](char** data, const Index* /*strides*/, Index /*length*/, Index /*rows*/) {
            work(data[0] - start);
        },
        1);
}

}  // namespace

void shareOut(Index count, Index scratchFloats, const std::function<void(Index, float*)>& work) {
    const Index threads = std::min<Index>(count, at::get_num_threads());
    const Index stride = dividedUp(scratchFloats, 16) * 16;
    const torch::Tensor memory = torch::empty(threads * stride);
    auto* scratch = memory.data_ptr<float>();
    if (threads <= 1) {
        for (Index piece = 0; piece < count; ++piece) work(piece, scratch);
        return;
    }
    // A thread begins on the same stretch in every layer, which it may still have in its cache.
    std::vector<Share> shares(threads);
    for (Index i = 0; i < threads; ++i) {
        shares[i].next = count * i / threads;
        shares[i].end = count * (i + 1) / threads;
    }
    onThreads(threads, [&](Index thread) {
        for (Index i = 0; i < threads; ++i) {
            Share& share = shares[(thread + i) % threads];
            for (Index piece = share.next++; piece < share.end; piece = share.next++)
                work(piece, scratch + thread * stride);
        }
    });
}

void shareOut(Index count, const std::function<void(Index)>& work) {
    shareOut(count, 0, [&](Index piece, float* /*scratch*/) { work(piece); });
}

}  // namespace sharpbox::cpu
