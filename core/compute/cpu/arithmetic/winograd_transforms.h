#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

// The points are 0, ±a, ±b and infinity. These lose about a third as much to rounding as 1 and 2.
constexpr float kA = 0.625F;
constexpr float kB = 1.5F;
constexpr float kAa = kA * kA;
constexpr float kBb = kB * kB;
// The reciprocals of each point's product of differences from the others.
constexpr float kShare0 = 1 / (kAa * kBb);
constexpr float kShareA = 1 / (2 * kAa * (kAa - kBb));
constexpr float kShareB = 1 / (2 * kBb * (kBb - kAa));

// The transforms of one line. `in(i)` gives a value, and `out(i, value)` takes one.

struct InputLine {
    static constexpr int kIn = 6;
    static constexpr int kOut = 6;
    template <typename In, typename Out>
    STRAIGHT static void apply(const In& in, const Out& out) {
        const Lanes d1 = in(1);
        const Lanes d2 = in(2);
        const Lanes d3 = in(3);
        const Lanes d4 = in(4);
        out(0, fused(kAa * kBb, in(0), fused(-(kAa + kBb), d2, d4)));
        const Lanes evenA = fused(-kBb, d2, d4);
        const Lanes oddA = fused(-kBb, d1, d3);
        out(1, fused(kA, oddA, evenA));
        out(2, fused(-kA, oddA, evenA));
        const Lanes evenB = fused(-kAa, d2, d4);
        const Lanes oddB = fused(-kAa, d1, d3);
        out(3, fused(kB, oddB, evenB));
        out(4, fused(-kB, oddB, evenB));
        out(5, fused(kAa * kBb, d1, fused(-(kAa + kBb), d3, in(5))));
    }
};

struct KernelLine {
    static constexpr int kIn = 3;
    static constexpr int kOut = 6;
    template <typename In, typename Out>
    STRAIGHT static void apply(const In& in, const Out& out) {
        const Lanes g0 = in(0);
        const Lanes g1 = in(1);
        const Lanes g2 = in(2);
        const Lanes evenA = kShareA * fused(kAa, g2, g0);
        const Lanes evenB = kShareB * fused(kBb, g2, g0);
        out(0, kShare0 * g0);
        out(1, fused(kShareA * kA, g1, evenA));
        out(2, fused(-kShareA * kA, g1, evenA));
        out(3, fused(kShareB * kB, g1, evenB));
        out(4, fused(-kShareB * kB, g1, evenB));
        out(5, g2);
    }
};

struct OutputLine {
    static constexpr int kIn = 6;
    static constexpr int kOut = 4;
    template <typename In, typename Out>
    STRAIGHT static void apply(const In& in, const Out& out) {
        const Lanes evenA = in(1) + in(2);
        const Lanes oddA = in(1) - in(2);
        const Lanes evenB = in(3) + in(4);
        const Lanes oddB = in(3) - in(4);
        out(0, in(0) + evenA + evenB);
        out(1, fused(kA, oddA, kB * oddB));
        out(2, fused(kAa, evenA, kBb * evenB));
        out(3, fused(kAa * kA, oddA, fused(kBb * kB, oddB, in(5))));
    }
};

/// The transpose of OutputLine.
struct GradientLine {
    static constexpr int kIn = 4;
    static constexpr int kOut = 6;
    template <typename In, typename Out>
    STRAIGHT static void apply(const In& in, const Out& out) {
        const Lanes evenA = fused(kAa, in(2), in(0));
        const Lanes oddA = fused(kAa, in(3), in(1));
        const Lanes evenB = fused(kBb, in(2), in(0));
        const Lanes oddB = fused(kBb, in(3), in(1));
        out(0, in(0));
        out(1, fused(kA, oddA, evenA));
        out(2, fused(-kA, oddA, evenA));
        out(3, fused(kB, oddB, evenB));
        out(4, fused(-kB, oddB, evenB));
        out(5, in(3));
    }
};

/// The transpose of KernelLine.
struct KernelGradientLine {
    static constexpr int kIn = 6;
    static constexpr int kOut = 3;
    template <typename In, typename Out>
    STRAIGHT static void apply(const In& in, const Out& out) {
        const Lanes evenA = kShareA * (in(1) + in(2));
        const Lanes evenB = kShareB * (in(3) + in(4));
        out(0, fused(kShare0, in(0), evenA + evenB));
        out(1, fused(kShareA * kA, in(1) - in(2), kShareB * kB * (in(3) - in(4))));
        out(2, fused(kAa, evenA, fused(kBb, evenB, in(5))));
    }
};

/// Down the columns and then along the rows. `in` and `out` take a row and a column.
template <typename Line, typename In, typename Out>
STRAIGHT void transform(const In& in, const Out& out) {
    Lanes half[Line::kOut][Line::kIn];
    for (int column = 0; column < Line::kIn; ++column)
        Line::apply([&](int row) { return in(row, column); },
                    [&](int row, Lanes value) { half[row][column] = value; });
    for (int row = 0; row < Line::kOut; ++row)
        Line::apply([&](int column) { return half[row][column]; },
                    [&](int column, Lanes value) { out(row, column, value); });
}

}  // namespace
}  // namespace sharpbox::cpu
