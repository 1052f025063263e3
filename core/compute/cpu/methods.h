#pragma once

#include "core/compute/cpu/images.h"

// The ways to convolve.
namespace sharpbox::cpu {

struct Convolution {
    torch::Tensor source;
    torch::Tensor kernels;  ///< [outputs][inputs][rows][columns]
    Taps taps;
    /// Then the kernels are turned round, and go from their outputs to their inputs.
    bool isBackwards = false;
};

struct Method {
    /// Without a finish, the target of a direct or a depthwise one may be every second pixel of a
    /// tensor.
    void (*convolve)(const Convolution& convolution, const Finish& finish,
                     const torch::Tensor& target);
    torch::Tensor (*kernelGradient)(const Convolution& convolution, const torch::Tensor& change);
};

/// Any kernels, as a matrix product with the pixels under them.
Method directMethod();
/// One kernel for each channel.
Method depthwiseMethod();
/// 3x3, with a stride and a padding of 1.
Method winogradMethod();
/// Large square kernels with a stride of 1, as products of the tiles' spectra.
Method fourierMethod();
bool suitsFourier(const Convolution& convolution);

/// Where a convolution writes its sums.
inline Pixels sumsOf(const Finish& finish, Pixels target) {
    return finish.before.data != nullptr ? finish.before : target;
}

/// Applies what follows the bias to some pixels of those sums.
inline void finishPixels(const Finish& finish, Pixels target, Range pixels, Index channels) {
    if (finish.then.function != Activation::None)
        arithmetic().apply(finish.then, sumsOf(finish, target), target, pixels, channels);
}

/// As they act: [outputs][inputs][rows][columns].
inline torch::Tensor actingKernelsOf(const Convolution& convolution) {
    torch::Tensor kernels = convolution.kernels.detach();
    if (!convolution.isBackwards) return kernels;
    const bool isSingle = kernels.size(2) * kernels.size(3) == 1;
    return (isSingle ? kernels : kernels.flip({2, 3})).transpose(0, 1);
}

}  // namespace sharpbox::cpu
