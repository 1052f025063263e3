#include <stdexcept>

#include "core/compute/gpu.h"

namespace sharpbox::gpu {

c10::DeviceType type() {
    return c10::DeviceType::CUDA;
}

std::vector<Card> listCards() {
    return {};
}

std::string startUpFailure() {
    return {};
}

void capMemory(int /*card*/, double /*share*/) {}

std::unique_ptr<Graph> capture(c10::Device /*device*/, const std::function<void()>& /*work*/) {
    throw std::runtime_error("This build has no CUDA.");
}

}  // namespace sharpbox::gpu
