#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

void moments(Pixels source, Range pixels, Index channels, float* rows) {
    // Four pixels at a time, since each sum waits for the one before it.
    const auto addUp = [&](float* sums, const auto& termOf) {
        for (Index first = 0; first < pixels.count; first += 4) {
            const Index count = least(4, pixels.count - first);
            forVectors(channels, [&](Index channel, const auto& reach) {
                const float* place = at(source, pixels.first + first) + channel;
                const Lanes mean = reach.load(rows + channel);
                Lanes sum = 0.0F;
                for (Index i = 0; i < count; ++i)
                    sum = sum + termOf(reach.load(place + i * source.stride), mean);
                reach.store(sums + channel, reach.load(sums + channel) + sum);
            });
        }
    };
    clear(rows, 2 * channels);
    addUp(rows, [](Lanes value, Lanes /*mean*/) { return value; });
    for (Index i = 0; i < channels; ++i) rows[i] /= static_cast<float>(pixels.count);
    addUp(rows + channels, [](Lanes value, Lanes mean) { return (value - mean) * (value - mean); });
}

/// Takes one pixel's channels to a mean of 0 and a variance of 1.
struct Standardiser {
    STRAIGHT Standardiser(const float* values, Index channels, float epsilon)
        : pixel(values), share(1 / static_cast<float>(channels)) {
        Lanes sum = 0.0F;
        forVectors(channels, [&](Index channel, const auto& reach) {
            sum = sum + reach.load(pixel + channel);
        });
        const float centre = sumOf(sum) * share;
        for (float& each : means) each = centre;
        Lanes squares = 0.0F;
        forVectors(channels, [&](Index channel, const auto& reach) {
            const Lanes distance = reach.load(pixel + channel) - reach.load(means);
            squares = fused(distance, distance, squares);
        });
        scale = 1.0F / squareRoot(sumOf(squares) * share + epsilon);
    }

    template <typename Reach>
    Lanes operator()(Index channel, const Reach& reach) const {
        return (reach.load(pixel + channel) - reach.load(means)) * scale;
    }

    const float* pixel;
    float share;
    float means[kLanes] = {};  ///< In memory, so that spare lanes load as 0 here too.
    Lanes scale = 0.0F;
};

void layerNorm(Pixels source, const float* affine, float epsilon, Pixels target, Range pixels,
               Index channels) {
    for (Index pixel = pixels.first; pixel < pixels.first + pixels.count; ++pixel) {
        const Standardiser standard(at(source, pixel), channels, epsilon);
        forVectors(channels, [&](Index channel, const auto& reach) {
            reach.store(at(target, pixel) + channel,
                        fused(standard(channel, reach), reach.load(affine + channel),
                              reach.load(affine + channels + channel)));
        });
    }
}

void layerNormGradient(Pixels source, const float* weight, float epsilon,
                       const PointwiseGradient& gradient, Range pixels, Index channels) {
    float* const sums = gradient.sums;
    clear(sums, 2 * channels);
    for (Index pixel = pixels.first; pixel < pixels.first + pixels.count; ++pixel) {
        const Standardiser standard(at(source, pixel), channels, epsilon);
        const float* changes = at(gradient.change, pixel);
        Lanes total = 0.0F;
        Lanes moment = 0.0F;
        forVectors(channels, [&](Index channel, const auto& reach) {
            const Lanes change = reach.load(changes + channel);
            const Lanes tilted = change * standard(channel, reach);
            total = fused(change, reach.load(weight + channel), total);
            moment = fused(tilted, reach.load(weight + channel), moment);
            reach.store(sums + channel, reach.load(sums + channel) + tilted);
            reach.store(sums + channels + channel, reach.load(sums + channels + channel) + change);
        });
        const Lanes mean = sumOf(total) * standard.share;
        const Lanes tilt = sumOf(moment) * standard.share;
        float* target = at(gradient.input, pixel);
        forVectors(channels, [&](Index channel, const auto& reach) {
            const Lanes own = reach.load(changes + channel) * reach.load(weight + channel);
            reach.store(target + channel,
                        (own - fused(standard(channel, reach), tilt, mean)) * standard.scale);
        });
    }
}

}  // namespace
}  // namespace sharpbox::cpu
