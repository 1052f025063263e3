#include "core/compute/cuda.h"

namespace sharpbox::cuda {

std::vector<Card> listCards() {
    return {};
}

std::string startUpFailure() {
    return {};
}

void capMemory(int /*card*/, double /*share*/) {}

}  // namespace sharpbox::cuda
