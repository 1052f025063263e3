#pragma once

#include "core/compute/cpu/arithmetic/attention.h"
#include "core/compute/cpu/arithmetic/depthwise.h"
#include "core/compute/cpu/arithmetic/focal_dice.h"
#include "core/compute/cpu/arithmetic/norms.h"
#include "core/compute/cpu/arithmetic/winograd.h"

namespace sharpbox::cpu {
namespace {

constexpr Kernels kKernels{.panel = kPanel,
                           .multiply = multiply,
                           .apply = apply,
                           .differentiate = differentiate,
                           .moments = moments,
                           .layerNorm = layerNorm,
                           .layerNormGradient = layerNormGradient,
                           .focalDiceSums = focalDiceSums,
                           .focalDiceGradient = focalDiceGradient,
                           .depthwise = depthwise,
                           .addDepthwiseGradient = addDepthwiseGradient,
                           .packKernels = packKernels,
                           .convolveTiles = convolveTiles,
                           .transformInputs = transformInputs,
                           .transformGradients = transformGradients,
                           .finishKernelGradient = finishKernelGradient,
                           .attend = attend,
                           .attendGradient = attendGradient};

}  // namespace
}  // namespace sharpbox::cpu
