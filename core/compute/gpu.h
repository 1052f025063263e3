// All that needs a card maker's own runtime. The build takes gpu_cuda.cpp, gpu_rocm.cpp or
// gpu_none.cpp, and a test can link a stand-in device in their place.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <c10/core/Device.h>

#include "core/device/facts.h"

namespace sharpbox::gpu {

/// CUDA, which is also what ROCm calls itself.
c10::DeviceType type();

inline c10::Device device(std::int64_t card) {
    return {type(), static_cast<c10::DeviceIndex>(card)};
}

/// In the runtime's order. It takes no memory on them.
std::vector<Card> listCards();

/// Why the runtime offers no card, in its own words. Empty if it offers one, or is not built in.
std::string startUpFailure();

/// Beyond this share of the card, an allocation fails instead of spilling into RAM.
void capMemory(int card, double share);

/// Recorded kernels, with the memory that they work in.
class Graph {
public:
    virtual ~Graph() = default;
    virtual void replay() = 0;
};

/// Records the kernels that `work` launches, and runs none. Throws if it uploads, waits or draws at
/// random, or if this runtime has no graphs.
std::unique_ptr<Graph> capture(c10::Device device, const std::function<void()>& work);

}  // namespace sharpbox::gpu
