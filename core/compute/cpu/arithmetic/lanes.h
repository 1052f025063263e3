#pragma once

// This folder is the body of kernels_avx2.cpp and kernels_avx512.cpp, each of which first defines
// Lanes and its operations. Of those, larger() and smaller() give their second value if either is
// NaN. Nothing here uses the standard library, because the linker might give this copy of an inline
// function to code that runs on any processor.

#include "core/compute/cpu/kernels.h"

// A kernel is quick only as straight code, with its values in registers.
#ifdef _MSC_VER
#define STRAIGHT __forceinline
#else
#define STRAIGHT [[gnu::always_inline, gnu::flatten]] inline
#endif

namespace sharpbox::cpu {
namespace {

constexpr Index kPanel = Index{2} * kLanes;

Lanes load(const float* place) {
    return Whole::load(place);
}
void store(float* place, Lanes value) {
    Whole::store(place, value);
}
/// The place need not exist.
void prefetch(const float* start, Index offset) {
    _mm_prefetch(reinterpret_cast<const char*>(start + offset), _MM_HINT_T0);
}
STRAIGHT void prefetchRun(const float* start, Index offset, Index count) {
    for (Index i = 0; i < count; i += 16) prefetch(start, offset + i);
    prefetch(start, offset + count - 1);
}

Index least(Index left, Index right) {
    return left < right ? left : right;
}
Index roundedUp(Index value, Index unit) {
    return (value + unit - 1) / unit * unit;
}
float* at(Pixels pixels, Index pixel) {
    return pixels.data + pixel * pixels.stride;
}
void clear(float* place, Index count) {
    for (Index i = 0; i < count; ++i) place[i] = 0;
}

/// Calls `work` with each vector's first channel, and a Whole or a Part to reach it by.
template <typename Work>
STRAIGHT void forVectors(Index channels, const Work& work) {
    Index channel = 0;
    for (; channel + kLanes <= channels; channel += kLanes) work(channel, Whole());
    if (channel < channels) work(channel, Part(channels - channel));
}

/// Below e^-60 it gives 0, so that products do not become denormal, which is slow.
STRAIGHT Lanes exponential(Lanes x) {
    // Adding this leaves the nearest integer in the lowest bits, with the exponent's bias.
    constexpr float kRounder = 0x1.8p23F + 127;
    const Lanes bounded = larger(-61.0F, smaller(88.0F, x));
    const Lanes shifted = fused(bounded, 0x1.715476p0F, kRounder);
    const Lanes twos = shifted - kRounder;
    // The logarithm of 2 in two parts, so that the first product is exact.
    const Lanes rest = fused(twos, -0x1.7f7d1cp-20F, fused(twos, -0x1.62e4p-1F, bounded));
    Lanes series = fused(rest, 1.0F / 720, 1.0F / 120);
    series = fused(fused(series, rest, 1.0F / 24), rest, 1.0F / 6);
    series = fused(fused(fused(series, rest, 0.5F), rest, 1.0F), rest, 1.0F);
    return whereAbove(-60.0F, x, 0.0F, series * lowBitsAsExponent(shifted));
}

STRAIGHT Lanes sigmoid(Lanes x) {
    return whereAbove(-60.0F, x, 0.0F, 1.0F) / (1.0F + exponential(0.0F - x));
}

}  // namespace
}  // namespace sharpbox::cpu
