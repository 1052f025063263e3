#pragma once

#include "core/compute/cpu/arithmetic/pointwise.h"

namespace sharpbox::cpu {
namespace {

/// The focal loss of each pixel, and its derivative by the logit.
STRAIGHT Curve focalAt(const FocalDice& loss, Lanes logit, Lanes positive) {
    const Lanes sign = fused(positive, -2.0F, 1.0F);
    const Lanes unbounded = logit * sign;
    const Lanes wrong = larger(-loss.limit, smaller(loss.limit, unbounded));
    const Lanes small = exponential(smaller(wrong, 0.0F - wrong));
    // log(1 + small), as twice the inverse hyperbolic tangent of this.
    const Lanes ratio = small / (small + 2.0F);
    const Lanes square = ratio * ratio;
    Lanes series = fused(fused(square, 2.0F / 13, 2.0F / 11), square, 2.0F / 9);
    series = fused(fused(fused(series, square, 2.0F / 7), square, 2.0F / 5), square, 2.0F / 3);
    const Lanes crossEntropy = fused(fused(series, square, 2.0F), ratio, larger(0.0F, wrong));
    const Lanes weight = exponential((wrong - crossEntropy) * loss.gamma) *
                         fused(positive, 2 * loss.alpha - 1, 1 - loss.alpha);
    const Lanes slope = fused(whereAbove(wrong, 0.0F, small, 1.0F) * loss.gamma, crossEntropy,
                              whereAbove(wrong, 0.0F, 1.0F, small)) /
                        (small + 1.0F);
    return {weight * crossEntropy, whereAbove(unbounded * unbounded, loss.limit * loss.limit, 0.0F,
                                              weight * slope * sign)};
}

void focalDiceSums(const FocalDice& loss, Range pixels, float* sums) {
    Lanes totals[3] = {};
    forVectors(pixels.count, [&](Index offset, const auto& reach) {
        const Index pixel = pixels.first + offset;
        const Lanes logit = reach.load(loss.logits + pixel);
        const Lanes positive = reach.load(loss.positive + pixel);
        const Lanes mask = reach.load(loss.mask + pixel);
        const Lanes chance = sigmoid(logit);
        totals[0] = fused(chance, positive, totals[0]);
        totals[1] = fused(chance, mask, totals[1]);
        totals[2] = fused(focalAt(loss, logit, positive).value, mask, totals[2]);
    });
    for (int i = 0; i < 3; ++i) sums[i] = sumOf(totals[i]);
}

void focalDiceGradient(const FocalDice& loss, Range pixels, const float* changes, float* gradient) {
    forVectors(pixels.count, [&](Index offset, const auto& reach) {
        const Index pixel = pixels.first + offset;
        const Lanes logit = reach.load(loss.logits + pixel);
        const Lanes positive = reach.load(loss.positive + pixel);
        const Lanes mask = reach.load(loss.mask + pixel);
        const Lanes chance = sigmoid(logit);
        reach.store(gradient + pixel,
                    fused(chance * (1.0F - chance), fused(positive, changes[0], mask * changes[1]),
                          focalAt(loss, logit, positive).byX * mask * changes[2]));
    });
}

}  // namespace
}  // namespace sharpbox::cpu
