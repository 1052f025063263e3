#include <array>

#include "core/base/error.h"
#include "core/compute/gpu.h"

// PyTorch's ROCm build brings HIP's library, but not its headers. 0 is success.
extern "C" {
int hipGetDeviceCount(int* count);
int hipDeviceGetName(char* name, int length, int card);
int hipDeviceTotalMem(size_t* bytes, int card);
int hipDeviceComputeCapability(int* major, int* minor, int card);
int hipGetLastError();
const char* hipGetErrorString(int status);
}

namespace sharpbox::gpu {

c10::DeviceType type() {
    return c10::DeviceType::CUDA;
}

std::vector<Card> listCards() {
    int count = 0;
    if (hipGetDeviceCount(&count) != 0) count = 0;
    std::vector<Card> cards(count);
    for (int i = 0; i < count; ++i) {
        std::array<char, 256> name{};
        size_t bytes = 0;
        int major = 0;
        int minor = 0;
        hipDeviceGetName(name.data(), name.size() - 1, i);
        hipDeviceTotalMem(&bytes, i);
        hipDeviceComputeCapability(&major, &minor, i);
        cards[i] = {name.data(), "", 10 * major + minor, bytes};
    }
    // Otherwise LibTorch would take a failure here for one of its own.
    hipGetLastError();
    return cards;
}

std::string startUpFailure() {
    int count = 0;
    const int status = hipGetDeviceCount(&count);
    hipGetLastError();
    return status == 0 ? "" : hipGetErrorString(status);
}

std::unique_ptr<Graph> capture(c10::Device /*device*/, const std::function<void()>& /*work*/) {
    throw std::runtime_error("This build has no CUDA.");
}

void capMemory(int /*card*/, double share) {
    if (share >= 1) return;
    throw Error(msg("With ROCm, a GPU's memory can be capped only before Sharpbox starts."),
                {.key = "sharpbox.memory_fraction"},
                msg("Remove this setting, and set the variable PYTORCH_ALLOC_CONF to %1.",
                    "per_process_memory_fraction:" + std::to_string(share)));
}

}  // namespace sharpbox::gpu
