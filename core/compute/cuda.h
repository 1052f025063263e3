#pragma once

#include <cstdint>
#include <vector>

#include "core/device/facts.h"

// All that needs CUDA's own headers. cuda.cpp has it for a CUDA build, and no_cuda.cpp otherwise.
namespace sharpbox::cuda {

/// In CUDA's order. It takes no memory on them.
std::vector<Card> listCards();

/// Why CUDA offers no card, in its own words. Empty if it offers one, or is not built in.
std::string startUpFailure();

/// Beyond this share of the card, an allocation fails instead of spilling into RAM.
void capMemory(int card, double share);

}  // namespace sharpbox::cuda
