#pragma once

#include "core/compute/cpu/patches.h"

// Matrix products on all threads. BLAS would need the patches of a whole batch copied out first,
// and MKL is slow on AMD's processors.
namespace sharpbox::cpu {

/// target = source x weights, which may have any strides. Only a target that lies in place can have
/// more than the bias for a finish.
void multiply(const Patches& source, const torch::Tensor& weights, const Finish& finish,
              const Patches& target);

/// The transpose of `left`, times `right`.
torch::Tensor sumOfProducts(const Patches& left, const Patches& right);

}  // namespace sharpbox::cpu
