#pragma once

#include <functional>

#include "core/compute/cpu/kernels.h"

namespace sharpbox::cpu {

/// Calls `work` for each piece from 0 to `count`, on as many threads as LibTorch uses. A thread
/// that has ended its share takes from the others', so one that another program has held up costs
/// little. `scratch` is that many floats of the thread's own.
void shareOut(Index count, Index scratchFloats,
              const std::function<void(Index piece, float* scratch)>& work);
void shareOut(Index count, const std::function<void(Index piece)>& work);

inline Index dividedUp(Index value, Index divisor) {
    return (value + divisor - 1) / divisor;
}

/// Cuts a length into pieces. They never depend on the number of threads, and so no result does.
struct Cut {
    Index count() const { return dividedUp(total, length); }
    Range operator[](Index piece) const {
        const Index first = piece * length;
        return {first, first + length < total ? length : total - first};
    }

    Index total = 0;
    Index length = 1;
};

/// Into as few pieces as `longest` allows, as even as they can be in multiples of `unit`.
inline Cut evenCut(Index total, Index longest, Index unit = 1) {
    return {total, dividedUp(dividedUp(total, dividedUp(total, longest)), unit) * unit};
}

}  // namespace sharpbox::cpu
