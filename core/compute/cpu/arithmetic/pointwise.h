#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

/// A function's value, and its derivatives by x and by y.
struct Curve {
    Lanes value;
    Lanes byX;
    Lanes byY = 0.0F;
};

STRAIGHT Curve geluAt(Lanes x) {
    // The normal distribution's tail, within 1e-7 (Abramowitz and Stegun, 26.2.17).
    const Lanes density = exponential(x * x * -0.5F) * 0.39894228F;
    const Lanes t = 1.0F / fused(larger(x, 0.0F - x), 0.2316419F, 1.0F);
    Lanes series = fused(fused(t, 1.330274429F, -1.821255978F), t, 1.781477937F);
    series = fused(fused(series, t, -0.356563782F), t, 0.31938153F);
    const Lanes tail = density * series * t;
    const Lanes share = whereAbove(x, 0.0F, 1.0F - tail, tail);
    return {x * share, fused(x, density, share)};
}

STRAIGHT Curve mishAt(Lanes x) {
    const Lanes bounded = smaller(20.0F, x);
    const Lanes power = exponential(bounded);
    const Lanes above = power * (power + 2.0F);
    const Lanes inverse = 1.0F / (above + 2.0F);
    const Lanes tanh = above * inverse;
    return {x * tanh, fused(bounded * fused(power, power, power) * inverse, 4.0F * inverse, tanh)};
}

/// For PReLU, y is the slope.
template <Activation Kind>
STRAIGHT Curve curveAt(Lanes x, Lanes y, Lanes weight) {
    switch (Kind) {
    case Activation::Relu: return {larger(0.0F, x), whereAbove(x, 0.0F, 1.0F, 0.0F)};
    case Activation::ReluOfNumbers: return {larger(x, 0.0F), whereAbove(x, 0.0F, 1.0F, 0.0F)};
    case Activation::LeakyRelu:
    case Activation::Prelu: {
        const Lanes slope = whereAbove(x, 0.0F, 1.0F, Kind == Activation::Prelu ? y : weight);
        return {x * slope, slope, smaller(0.0F, x)};
    }
    case Activation::HardSwish:
        return {x * larger(0.0F, smaller(1.0F, fused(x, 1.0F / 6, 0.5F))),
                whereAbove(x, -3.0F, whereAbove(3.0F, x, fused(x, 1.0F / 3, 0.5F), 1.0F), 0.0F)};
    case Activation::Gelu: return geluAt(x);
    case Activation::Silu: {
        const Lanes gate = sigmoid(x);
        return {x * gate, gate * fused(x, 1.0F - gate, 1.0F)};
    }
    case Activation::Mish: return mishAt(x);
    case Activation::Sum: return {fused(x, weight, y), weight, 1.0F};
    case Activation::SigmoidGate: {
        const Lanes gate = sigmoid(x);
        return {gate * y, gate * (1.0F - gate) * y, gate};
    }
    case Activation::SpanGate: {
        const Lanes gate = sigmoid(x);
        const Lanes centred = gate - 0.5F;
        return {centred * (x + y), fused(gate * (1.0F - gate), x + y, centred), centred};
    }
    case Activation::LeakGate: {
        const Lanes slope = whereAbove(y, 0.0F, 1.0F, weight);
        return {x * slope, slope};
    }
    default: return {x, 1.0F};
    }
}

/// Calls `work.operator()<function>()`, so that the choice is made outside the loops.
template <Activation Kind = Activation::None, typename Work>
STRAIGHT void withActivation(Activation function, const Work& work) {
    if (function == Kind) {
        work.template operator()<Kind>();
    } else if constexpr (Kind != Activation::LeakGate) {
        withActivation<static_cast<Activation>(static_cast<int>(Kind) + 1)>(function, work);
    }
}

/// `value` has had its centre taken away.
template <Activation Kind, typename Reach>
STRAIGHT Curve curveOf(const Pointwise& rule, Lanes value, Index pixel, Index channel,
                       const Reach& reach) {
    if (rule.scale != nullptr)
        value = fused(value, reach.load(rule.scale + channel), reach.load(rule.shift + channel));
    Lanes y = 0.0F;
    if constexpr (Kind == Activation::Prelu) y = reach.load(rule.slopes + channel);
    if constexpr (Kind >= Activation::Sum) y = reach.load(at(rule.other, pixel) + channel);
    return curveAt<Kind>(value, y, rule.weight);
}

template <typename Reach>
STRAIGHT Lanes centred(const Pointwise& rule, const float* pixel, Index channel,
                       const Reach& reach) {
    const Lanes value = reach.load(pixel + channel);
    return rule.scale != nullptr ? value - reach.load(rule.centre + channel) : value;
}

// These take copies, or each store might have changed what they were given.

template <Activation Kind>
void applyAs(const Pointwise rule, Pixels source, Pixels target, Range pixels, Index channels) {
    for (Index pixel = pixels.first; pixel < pixels.first + pixels.count; ++pixel) {
        forVectors(channels, [&](Index channel, const auto& reach) {
            const Lanes value = centred(rule, at(source, pixel), channel, reach);
            reach.store(at(target, pixel) + channel,
                        curveOf<Kind>(rule, value, pixel, channel, reach).value);
        });
    }
}

template <Activation Kind, typename Reach>
STRAIGHT void differentiateVector(const Pointwise& rule, Pixels source,
                                  const PointwiseGradient& gradient, Range pixels, Index channel,
                                  const Reach& reach, Lanes (&sums)[2]) {
    for (Index pixel = pixels.first; pixel < pixels.first + pixels.count; ++pixel) {
        const Lanes value = centred(rule, at(source, pixel), channel, reach);
        const Curve curve = curveOf<Kind>(rule, value, pixel, channel, reach);
        const Lanes change = reach.load(at(gradient.change, pixel) + channel);
        Lanes own = change * curve.byX;
        if (Kind >= Activation::Sum && gradient.other.data != nullptr)
            reach.store(at(gradient.other, pixel) + channel, change * curve.byY);
        sums[0] = sums[0] + own;
        sums[1] = Kind == Activation::Prelu ? fused(change, curve.byY, sums[1])
                                            : fused(own, value, sums[1]);
        if (gradient.tilt != nullptr) {
            own = own - fused(value, reach.load(gradient.tilt + channel),
                              reach.load(gradient.mean + channel));
            own = own * reach.load(rule.scale + channel);
        }
        if (gradient.input.data != nullptr) reach.store(at(gradient.input, pixel) + channel, own);
    }
}

template <Activation Kind>
void differentiateAs(const Pointwise rule, Pixels source, const PointwiseGradient gradient,
                     Range pixels, Index channels) {
    if (gradient.sums != nullptr) clear(gradient.sums, 2 * channels);
    const Index end = pixels.first + pixels.count;
    // Four pixels share each update of the sums, since a masked store is slow to read back.
    for (Index first = pixels.first; first < end; first += 4) {
        forVectors(channels, [&](Index channel, const auto& reach) {
            Lanes sums[2] = {0.0F, 0.0F};
            differentiateVector<Kind>(rule, source, gradient, {first, least(4, end - first)},
                                      channel, reach, sums);
            for (Index i = 0; i < 2 && gradient.sums != nullptr; ++i) {
                float* place = gradient.sums + i * channels + channel;
                reach.store(place, reach.load(place) + sums[i]);
            }
        });
    }
}

void copy(Pixels source, Pixels target, Range pixels, Index channels) {
    for (Index pixel = pixels.first; pixel < pixels.first + pixels.count; ++pixel) {
        const float* from = at(source, pixel);
        float* to = at(target, pixel);
        if (channels < kLanes) {
            Part(channels).store(to, Part(channels).load(from));
            continue;
        }
        // The last vector may overlap the one before it.
        for (Index channel = 0; channel + kLanes < channels; channel += kLanes)
            store(to + channel, load(from + channel));
        store(to + channels - kLanes, load(from + channels - kLanes));
    }
}

void apply(const Pointwise& rule, Pixels source, Pixels target, Range pixels, Index channels) {
    // Dense pixels whose channels are all treated alike are as one long pixel, of whole vectors.
    if (rule.scale == nullptr && rule.slopes == nullptr && source.stride == channels &&
        target.stride == channels &&
        (rule.other.data == nullptr || rule.other.stride == channels)) {
        channels *= pixels.count;
        pixels.count = 1;
    }
    if (rule.function == Activation::None && rule.scale == nullptr) {
        copy(source, target, pixels, channels);
        return;
    }
    withActivation(rule.function, [&]<Activation Kind>() {
        applyAs<Kind>(rule, source, target, pixels, channels);
    });
}

void differentiate(const Pointwise& rule, Pixels source, const PointwiseGradient& gradient,
                   Range pixels, Index channels) {
    withActivation(rule.function, [&]<Activation Kind>() {
        differentiateAs<Kind>(rule, source, gradient, pixels, channels);
    });
}

}  // namespace
}  // namespace sharpbox::cpu
