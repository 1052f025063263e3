#pragma once

#include "core/compute/cpu/arithmetic/lanes.h"

namespace sharpbox::cpu {
namespace {

/// Six rows of this many vectors take three quarters of the registers.
constexpr int kWidest = kLanes / 4;

/// One of a row's vectors. `last` reaches the last of them.
template <int Vectors, typename Last>
STRAIGHT Lanes loadVector(const float* place, Index vector, const Last& last) {
    return vector + 1 < Vectors ? load(place) : last.load(place);
}

template <int Rows, int Vectors, typename Last>
STRAIGHT void writeBlock(const Product& product, const Lanes (&sums)[Rows][Vectors], Index firstRow,
                         Index column, const Last& last) {
    const auto write = [&, result = product.result,
                        factor = Lanes(product.factor)](const auto& addendOf) {
        for (int row = 0; row < Rows; ++row) {
            for (Index vector = 0; vector < Vectors; ++vector) {
                float* place = at(result, firstRow + row) + column + vector * kLanes;
                const Lanes value = fused(sums[row][vector], factor, addendOf(place, vector));
                if (vector + 1 < Vectors) {
                    store(place, value);
                } else {
                    last.store(place, value);
                }
            }
        }
    };
    if (product.adds) {
        write([&](const float* place, Index vector) {
            return loadVector<Vectors>(place, vector, last);
        });
    } else if (const float* bias = product.bias; bias != nullptr) {
        write([&](const float* /*place*/, Index vector) {
            return loadVector<Vectors>(bias + column + vector * kLanes, vector, last);
        });
    } else {
        write([](const float* /*place*/, Index /*vector*/) { return Lanes(0.0F); });
    }
}

/// A block of a product whose sums stay in registers.
template <int Rows, int Vectors, typename Last>
STRAIGHT void multiplyBlock(const Product& product, Index firstRow, Index column,
                            const Last& last) {
    const Index rowStride = product.left.rowStride;
    const float* left = product.left.data + firstRow * rowStride;
    const float* right = product.right.data + column * product.right.columnStride;
    const Index panelStride = kPanel * product.right.columnStride;
    Lanes sums[Rows][Vectors] = {};
    // A deep block has the time to fetch its part of the result.
    for (int row = 0; row < Rows && product.depth > 64; ++row)
        prefetchRun(at(product.result, firstRow + row), column, Index{Vectors} * kLanes);
    const auto addStep = [&](Index columnStride) {
        Lanes parts[Vectors];
        for (Index vector = 0; vector < Vectors; ++vector)
            parts[vector] = loadVector<Vectors>(
                right + vector / 2 * panelStride + vector % 2 * kLanes, vector, last);
        for (int row = 0; row < Rows; ++row) {
            const Lanes factor = left[row * rowStride];
            for (int vector = 0; vector < Vectors; ++vector)
                sums[row][vector] = fused(factor, parts[vector], sums[row][vector]);
        }
        left += columnStride;
        right += product.right.rowStride;
    };
    Index step = 0;
    // Four steps share the work on the factors' addresses. With AVX-512 that would spill registers.
    if (kLanes == 8 && product.left.columnStride == 1) {
        for (; step + 4 <= product.depth; step += 4) {
            for (int i = 0; i < 4; ++i) addStep(1);
        }
    }
    for (; step < product.depth; ++step) addStep(product.left.columnStride);
    writeBlock<Rows, Vectors>(product, sums, firstRow, column, last);
}

template <int Vectors, typename Last>
void multiplyColumns(const Product& product, Index column, const Last& last) {
    Index row = 0;
    if constexpr (2 * Vectors <= kWidest) {
        for (; row + 12 <= product.rows; row += 12)
            multiplyBlock<12, Vectors>(product, row, column, last);
    }
    // Four and four are quicker than six and two.
    for (; row + 6 <= product.rows && row + 8 != product.rows; row += 6)
        multiplyBlock<6, Vectors>(product, row, column, last);
    for (; row + 4 <= product.rows; row += 4) multiplyBlock<4, Vectors>(product, row, column, last);
    for (; row + 2 <= product.rows; row += 2) multiplyBlock<2, Vectors>(product, row, column, last);
    if (row < product.rows) multiplyBlock<1, Vectors>(product, row, column, last);
}

/// The columns from one on, in blocks of this many vectors, and what is left in a narrower one.
template <int Vectors>
void multiplyFrom(const Product& product, Index column) {
    constexpr Index kWidth = Index{Vectors} * kLanes;
    for (; column + kWidth <= product.columns; column += kWidth)
        multiplyColumns<Vectors>(product, column, Whole());
    if (const Index inLast = product.columns - column - (kWidth - kLanes); inLast > 0) {
        multiplyColumns<Vectors>(product, column, Part(inLast));
    } else if constexpr (Vectors > 1) {
        if (column < product.columns) multiplyFrom<Vectors - 1>(product, column);
    }
}

void multiply(const Product& product) {
    multiplyFrom<kWidest>(product, 0);
}

}  // namespace
}  // namespace sharpbox::cpu
