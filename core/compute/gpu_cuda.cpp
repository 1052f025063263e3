#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <cuda_runtime_api.h>

#include "core/compute/gpu.h"

namespace sharpbox::gpu {
namespace {

/// As NVML spells it.
std::string uuidText(const cudaUUID_t& uuid) {
    std::string text = "GPU";
    for (int i = 0; i < 16; ++i) {
        if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) text += '-';
        const auto byte = static_cast<unsigned char>(uuid.bytes[i]);
        text += "0123456789abcdef"[byte / 16];
        text += "0123456789abcdef"[byte % 16];
    }
    return text;
}

/// LibTorch's allocator is not told that a recording is over when CUDA refuses to end it.
void abandon(c10::Device device, c10::MempoolId_t pool) try {
    c10::cuda::CUDACachingAllocator::endAllocateToPool(device.index(), pool);
    c10::cuda::CUDACachingAllocator::releasePool(device.index(), pool);
} catch (const c10::Error&) {
    return;  // It had been told after all.
}

struct CudaGraph : Graph {
    void replay() override { graph.replay(); }

    at::cuda::CUDAGraph graph;
};

}  // namespace

c10::DeviceType type() {
    return c10::DeviceType::CUDA;
}

std::vector<Card> listCards() {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) count = 0;
    std::vector<Card> cards(count);
    for (int i = 0; i < count; ++i) {
        cudaDeviceProp card{};
        if (cudaGetDeviceProperties(&card, i) != cudaSuccess) continue;
        cards[i] = {card.name, uuidText(card.uuid), 10 * card.major + card.minor,
                    card.totalGlobalMem};
    }
    // Otherwise LibTorch would take a failure here for one of its own.
    static_cast<void>(cudaGetLastError());
    return cards;
}

std::string startUpFailure() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    static_cast<void>(cudaGetLastError());
    return status == cudaSuccess ? "" : cudaGetErrorString(status);
}

std::unique_ptr<Graph> capture(c10::Device device, const std::function<void()>& work) {
    // The default stream cannot be recorded.
    const c10::cuda::CUDAStreamGuard aside(c10::cuda::getStreamFromPool(false, device.index()));
    c10::cuda::device_synchronize();
    // A graph takes its memory from the card, not from the cache.
    c10::cuda::CUDACachingAllocator::emptyCache();
    auto recording = std::make_unique<CudaGraph>();
    const auto pool = at::cuda::graph_pool_handle();
    // The loader's threads may go on pinning memory.
    recording->graph.capture_begin(pool, cudaStreamCaptureModeThreadLocal);
    std::exception_ptr failure;
    try {
        work();
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    try {
        recording->graph.capture_end();
    } catch (const std::exception&) {
        static_cast<void>(cudaGetLastError());
        abandon(device, pool);
        if (!failure) throw;
    }
    if (failure) std::rethrow_exception(failure);
    return recording;
}

void capMemory(int card, double share) {
    at::globalContext().lazyInitDevice(c10::DeviceType::CUDA);
    c10::cuda::CUDACachingAllocator::setMemoryFraction(share, static_cast<c10::DeviceIndex>(card));
}

}  // namespace sharpbox::gpu
