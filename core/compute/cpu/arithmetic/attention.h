#pragma once

// Scores are [keys][queries], so that a softmax runs down the rows and never across the lanes.

#include "core/compute/cpu/arithmetic/products.h"

namespace sharpbox::cpu {
namespace {

constexpr Index kQueryVectors = kQueryBlock / kLanes;

/// One head's window, copied together.
class Head {
public:
    Head(const HeadWindow& window, float* scratch)
        : window_(window),
          width_(roundedUp(window.depth, kLanes)),
          rows_(roundedUp(window.tokens, kQueryBlock)),
          scale_(sumOf(1.0F / squareRoot(static_cast<float>(window.depth))) / kLanes),
          free_(scratch),
          queries_(copied(window.queries, 0)),
          keys_(copied(window.queries, window.third)),
          values_(copied(window.queries, 2 * window.third)),
          weights_(taken(rows_ * kQueryBlock)),
          turned_(taken(width_ * kQueryBlock)) {}

    void attend() {
        for (Index first = 0; first < window_.tokens; first += kQueryBlock) {
            weigh(first);
            writeMixed(values_, weights_, 1, first, window_.result);
        }
    }

    void differentiate(Pixels change, Pixels gradients, float* biasSums) {
        const Index tokens = window_.tokens;
        const float* changes = copied(change, 0);
        float* scoreChanges = taken(rows_ * kQueryBlock);
        float* keyChanges = taken(rows_ * width_);
        float* valueChanges = taken(rows_ * width_);
        for (Index first = 0; first < tokens; first += kQueryBlock) {
            weigh(first);
            compare(values_, changes, 1, first, scoreChanges);
            throughSoftmax(scoreChanges, biasSums + first * tokens);
            writeMixed(keys_, scoreChanges, scale_, first, gradients);
            const auto add = [&](const float* scores, const float* rows, float factor, float* to) {
                multiply({{scores, kQueryBlock},
                          {rows + first * width_, width_},
                          {to, width_},
                          tokens,
                          kQueryBlock,
                          width_,
                          first > 0,
                          nullptr,
                          factor});
            };
            add(scoreChanges, queries_, scale_, keyChanges);
            add(weights_, changes, 1, valueChanges);
        }
        for (Index token = 0; token < tokens; ++token) {
            float* target = at(gradients, window_.pixels[token]) + window_.third;
            for (Index channel = 0; channel < window_.depth; ++channel) {
                target[channel] = keyChanges[token * width_ + channel];
                target[window_.third + channel] = valueChanges[token * width_ + channel];
            }
        }
    }

private:
    float* taken(Index count) {
        free_ += count;
        return free_ - count;
    }

    /// As [tokens][channels], with zeros around.
    const float* copied(Pixels source, Index offset) {
        float* rows = taken(rows_ * width_);
        // The pixels lie too far apart for the processor to foresee them.
        for (Index token = 0; token < window_.tokens; ++token)
            prefetchRun(at(source, window_.pixels[token]), offset, window_.depth);
        for (Index token = 0; token < window_.tokens; ++token) {
            const float* pixel = at(source, window_.pixels[token]) + offset;
            forVectors(window_.depth, [&](Index channel, const auto& reach) {
                store(rows + token * width_ + channel, reach.load(pixel + channel));
            });
        }
        clear(rows + window_.tokens * width_, (rows_ - window_.tokens) * width_);
        return rows;
    }

    /// Each row of `all` times each of the block of `some` that begins at `first`.
    void compare(const float* all, const float* some, float factor, Index first, float* scores) {
        for (Index channel = 0; channel < window_.depth; ++channel) {
            for (Index query = 0; query < kQueryBlock; query += kLanes)
                store(turned_ + channel * kQueryBlock + query,
                      gathered(some + (first + query) * width_ + channel, width_) * factor);
        }
        multiply({{all, width_},
                  {turned_, kQueryBlock},
                  {scores, kQueryBlock},
                  window_.tokens,
                  window_.depth,
                  kQueryBlock});
    }

    /// Calls `work` with each vector's key, its number in the row, and its place in a block.
    template <typename Work>
    STRAIGHT void forScores(const Work& work) const {
        const Index tokens = window_.tokens;
        for (Index key = 0; key < tokens; ++key) {
            for (Index vector = 0; vector < kQueryVectors; ++vector)
                work(key, vector, key * kQueryBlock + vector * kLanes);
        }
    }

    void weigh(Index first) {
        compare(keys_, queries_, scale_, first, weights_);
        float* const weights = weights_;
        const float* bias = window_.bias + first * window_.tokens;
        const float* regions = window_.regions;
        Lanes highest[kQueryVectors];
        for (Lanes& each : highest) each = -3e38F;
        forScores([&](Index key, Index vector, Index place) {
            Lanes score = load(weights + place) + load(bias + place);
            if (regions != nullptr) {
                const Lanes apart = load(regions + first + vector * kLanes) - regions[key];
                score = whereAbove(apart * apart, 0.0F, score - 100.0F, score);
            }
            store(weights + place, score);
            highest[vector] = larger(score, highest[vector]);
        });
        Lanes sums[kQueryVectors] = {};
        forScores([&](Index /*key*/, Index vector, Index place) {
            const Lanes weight = exponential(load(weights + place) - highest[vector]);
            store(weights + place, weight);
            sums[vector] = sums[vector] + weight;
        });
        for (Lanes& sum : sums) sum = 1.0F / sum;
        forScores([&](Index /*key*/, Index vector, Index place) {
            store(weights + place, load(weights + place) * sums[vector]);
        });
    }

    void throughSoftmax(float* changes, float* biasSums) const {
        const float* weights = weights_;
        Lanes means[kQueryVectors] = {};
        forScores([&](Index /*key*/, Index vector, Index place) {
            means[vector] = fused(load(weights + place), load(changes + place), means[vector]);
        });
        forScores([&](Index /*key*/, Index vector, Index place) {
            const Lanes change = load(weights + place) * (load(changes + place) - means[vector]);
            store(changes + place, change);
            store(biasSums + place, load(biasSums + place) + change);
        });
    }

    /// Gives each query of a block the sum of `rows` by its shares.
    void writeMixed(const float* rows, const float* shares, float factor, Index first,
                    Pixels target) {
        multiply({{rows, 1, width_},
                  {shares, kQueryBlock},
                  {turned_, kQueryBlock},
                  window_.depth,
                  window_.tokens,
                  kQueryBlock,
                  false,
                  nullptr,
                  factor});
        for (Index query = 0; query < least(kQueryBlock, window_.tokens - first); ++query) {
            float* pixel = at(target, window_.pixels[first + query]);
            for (Index channel = 0; channel < window_.depth; ++channel)
                pixel[channel] = turned_[channel * kQueryBlock + query];
        }
    }

    HeadWindow window_;
    Index width_;
    Index rows_;
    float scale_;
    float* free_;
    const float* queries_;
    const float* keys_;
    const float* values_;
    float* weights_;
    float* turned_;  ///< [channels][a block of queries]
};

void attend(const HeadWindow& window, float* scratch) {
    Head(window, scratch).attend();
}

void attendGradient(const HeadWindow& window, Pixels change, Pixels gradients, float* biasSums,
                    float* scratch) {
    Head(window, scratch).differentiate(change, gradients, biasSums);
}

}  // namespace
}  // namespace sharpbox::cpu
