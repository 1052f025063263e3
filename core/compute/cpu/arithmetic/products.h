#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

/// A block of a product whose sums stay in registers. `last` reaches the last vector of a row.
template <int Rows, int Vectors, typename Last>
STRAIGHT void multiplyBlock(const Product& product, Index firstRow, Index column,
                            const Last& last) {
    const auto loaded = [&](const float* place, Index vector) {
        return vector + 1 < Vectors ? load(place) : last.load(place + vector * kLanes);
    };
    const Index rowStride = product.left.rowStride;
    const float* left = product.left.data + firstRow * rowStride;
    const float* right = product.right.data + column * product.right.columnStride;
    Lanes sums[Rows][Vectors] = {};
    for (Index step = 0; step < product.depth; ++step) {
        Lanes parts[Vectors];
        for (int vector = 0; vector < Vectors; ++vector) parts[vector] = loaded(right, vector);
        for (int row = 0; row < Rows; ++row) {
            const Lanes factor = left[row * rowStride];
            for (int vector = 0; vector < Vectors; ++vector)
                sums[row][vector] = fused(factor, parts[vector], sums[row][vector]);
        }
        left += product.left.columnStride;
        right += product.right.rowStride;
    }
    const auto write = [&, result = product.result](const auto& valueOf) {
        for (int row = 0; row < Rows; ++row) {
            float* place = at(result, firstRow + row) + column;
            if constexpr (Vectors == 2) store(place, valueOf(place, sums[row][0], 0));
            last.store(place + Index{Vectors - 1} * kLanes,
                       valueOf(place, sums[row][Vectors - 1], Vectors - 1));
        }
    };
    const Lanes factor = product.factor;
    if (product.adds) {
        write([&](const float* place, Lanes sum, int vector) {
            return fused(sum, factor, loaded(place, vector));
        });
    } else if (const float* bias = product.bias; bias != nullptr) {
        write([&](const float* /*place*/, Lanes sum, int vector) {
            return fused(sum, factor, loaded(bias + column, vector));
        });
    } else {
        write([&](const float* /*place*/, Lanes sum, int /*vector*/) { return sum * factor; });
    }
}

template <int Vectors, typename Last>
void multiplyPanel(const Product& product, Index column, const Last& last) {
    // Twelve registers of sums keep the processor busy.
    Index row = 0;
    if constexpr (Vectors == 1) {
        for (; row + 12 <= product.rows; row += 12)
            multiplyBlock<12, 1>(product, row, column, last);
    }
    // Four and four are quicker than six and two.
    for (; row + 6 <= product.rows && row + 8 != product.rows; row += 6)
        multiplyBlock<6, Vectors>(product, row, column, last);
    for (; row + 4 <= product.rows; row += 4) multiplyBlock<4, Vectors>(product, row, column, last);
    for (; row + 2 <= product.rows; row += 2) multiplyBlock<2, Vectors>(product, row, column, last);
    if (row < product.rows) multiplyBlock<1, Vectors>(product, row, column, last);
}

void multiply(const Product& product) {
    Index column = 0;
    for (; column + kPanel <= product.columns; column += kPanel)
        multiplyPanel<2>(product, column, Whole());
    if (const Index rest = product.columns - column; rest > kLanes) {
        multiplyPanel<2>(product, column, Part(rest - kLanes));
    } else if (rest == kLanes) {
        multiplyPanel<1>(product, column, Whole());
    } else if (rest > 0) {
        multiplyPanel<1>(product, column, Part(rest));
    }
}

}  // namespace
}  // namespace sharpbox::cpu
