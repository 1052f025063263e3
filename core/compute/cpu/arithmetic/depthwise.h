#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

/// The taps from `start` on that lie inside a side.
Range tapsInside(Index start, Index taps, Index dilation, Index side) {
    Range inside{0, taps};
    for (; inside.count > 0 && start + inside.first * dilation < 0; --inside.count) ++inside.first;
    while (inside.count > 0 && start + (inside.first + inside.count - 1) * dilation >= side)
        --inside.count;
    return inside;
}

/// Places side by side that have the same taps inside the image.
struct Run {
    Index x = 0;
    Range down;
    Range across;
};

/// Calls `work` with each tap's number, and its pixel for the run's first place.
template <typename Work>
STRAIGHT void forTaps(const DepthwiseRow& row, const Run& run, const Work& work) {
    const Taps& taps = row.taps;
    const Index step = taps.dilation * row.image.stride;
    for (Index down = run.down.first; down < run.down.first + run.down.count; ++down) {
        const Index y = taps.top + row.y * taps.stride + down * taps.dilation;
        const Index x = taps.left + run.x * taps.stride + run.across.first * taps.dilation;
        const float* place = at(row.image, y * row.size.width + x);
        const Index first = down * taps.columns + run.across.first;
        for (Index i = 0; i < run.across.count; ++i) work(first + i, place + i * step);
    }
}

/// Calls `work.operator()<length>(run)` along the row.
template <typename Work>
STRAIGHT void forRuns(const DepthwiseRow& row, const Work& work) {
    const Taps& taps = row.taps;
    const auto across = [&](Index x) {
        return tapsInside(taps.left + x * taps.stride, taps.columns, taps.dilation, row.size.width);
    };
    Run run{0,
            tapsInside(taps.top + row.y * taps.stride, taps.rows, taps.dilation, row.size.height)};
    const auto isInside = [&](Index length) {
        return run.across.count == taps.columns && run.x + length <= row.width &&
               across(run.x + length - 1).count == taps.columns;
    };
    while (run.x < row.width) {
        run.across = across(run.x);
        if (isInside(8)) {
            work.template operator()<8>(run);
            run.x += 8;
        } else if (isInside(3)) {
            work.template operator()<3>(run);
            run.x += 3;
        } else {
            work.template operator()<1>(run);
            ++run.x;
        }
    }
}

void depthwise(const DepthwiseRow& given, const float* kernels, const float* bias) {
    const DepthwiseRow row = given;
    const Index step = row.taps.stride * row.image.stride;
    forRuns(row, [&]<int Length>(const Run& run) {
        forVectors(row.channels, [&](Index channel, const auto& reach) {
            Lanes sums[Length];
            for (Lanes& sum : sums) sum = bias != nullptr ? reach.load(bias + channel) : 0.0F;
            forTaps(row, run, [&](Index tap, const float* place) {
                const Lanes weight = reach.load(kernels + tap * row.channels + channel);
                for (int i = 0; i < Length; ++i)
                    sums[i] = fused(reach.load(place + i * step + channel), weight, sums[i]);
            });
            for (int i = 0; i < Length; ++i) reach.store(at(row.row, run.x + i) + channel, sums[i]);
        });
    });
}

void addDepthwiseGradient(const DepthwiseRow& given, float* sums) {
    const DepthwiseRow row = given;
    const Index step = row.taps.stride * row.image.stride;
    forRuns(row, [&]<int Length>(const Run& run) {
        forVectors(row.channels, [&](Index channel, const auto& reach) {
            Lanes changes[Length];
            for (int i = 0; i < Length; ++i)
                changes[i] = reach.load(at(row.row, run.x + i) + channel);
            forTaps(row, run, [&](Index tap, const float* place) {
                float* target = sums + tap * row.channels + channel;
                Lanes halves[2] = {reach.load(target), 0.0F};
                for (int i = 0; i < Length; ++i)
                    halves[i % 2] =
                        fused(reach.load(place + i * step + channel), changes[i], halves[i % 2]);
                reach.store(target, halves[0] + halves[1]);
            });
        });
    });
}

}  // namespace
}  // namespace sharpbox::cpu
