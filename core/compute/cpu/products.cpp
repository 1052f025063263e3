#include "core/compute/cpu/products.h"

#include "core/compute/cpu/methods.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

/// As [panels][depth][a panel of columns].
Tensor packedPanels(const Tensor& weights) {
    const Index depth = weights.size(0);
    const Cut panels{weights.size(1), arithmetic().panel};
    Tensor packed = torch::empty({panels.count(), depth, panels.length});
    const Matrix source{weights.data_ptr<float>(), weights.stride(0), weights.stride(1)};
    const Cut pieces{panels.count(), dividedUp(1024, depth)};
    shareOut(pieces.count(), [&, data = floatsOf(packed)](Index piece) {
        const auto [firstPanel, count] = pieces[piece];
        for (Index panel = firstPanel; panel < firstPanel + count; ++panel) {
            const auto [first, width] = panels[panel];
            for (Index row = 0; row < depth; ++row) {
                const float* from =
                    source.data + row * source.rowStride + first * source.columnStride;
                float* to = data + (panel * depth + row) * panels.length;
                for (Index i = 0; i < width; ++i) to[i] = from[i * source.columnStride];
            }
        }
    });
    return packed;
}

/// A block of the matrix. It is copied unless it lies in place with a stride that suits the cache.
Pixels blockOf(const Patches& matrix, Range rows, Range columns, Pixels scratch) {
    const auto [data, stride] = matrix.inPlace();
    if (data != nullptr && stride % 128 != 0)
        return {data + rows.first * stride + columns.first, stride};
    matrix.read(rows, columns, scratch);
    return scratch;
}

void convolveDirectly(const Convolution& convolution, const Finish& finish, const Tensor& target) {
    multiply({convolution.source, convolution.taps, gridOf(target)},
             actingKernelsOf(convolution).permute({2, 3, 1, 0}).flatten(0, 2), finish,
             Patches(target));
}

Tensor directKernelGradient(const Convolution& convolution, const Tensor& change) {
    const Taps& taps = convolution.taps;
    return sumOfProducts(Patches(change), {convolution.source, taps, gridOf(change)})
        .view({change.size(1), taps.rows, taps.columns, -1})
        .permute({0, 3, 1, 2});
}

}  // namespace

void multiply(const Patches& source, const Tensor& weights, const Finish& finish,
              const Patches& target) {
    const Index depth = source.columns();
    TORCH_CHECK(weights.size(0) == depth && weights.size(1) == target.columns() &&
                    source.rows() == target.rows(),
                "These kernels do not fit");
    const Tensor packed = packedPanels(weights);
    const Index panel = arithmetic().panel;
    // A panel of this depth stays in the first cache, and a block of the result in the second.
    const Cut depths = evenCut(depth, 4096 / panel, 4);
    const Cut columns = evenCut(target.columns(), 576, panel);
    const Cut rows = evenCut(source.rows(), weights.numel() < 4096 ? 384 : 96, 12);
    const Index leftStride = oddStride(depths.length);
    const Index resultStride = oddStride(columns.length);
    const Pixels sums = sumsOf(finish, target.inPlace());
    const auto work = [&, right = floatsOf(packed)](Index piece, float* scratch) {
        const Range down = rows[piece / columns.count()];
        const Range across = columns[piece % columns.count()];
        const Pixels result =
            sums.data != nullptr
                ? Pixels{sums.data + down.first * sums.stride + across.first, sums.stride}
                : Pixels{scratch + rows.length * leftStride, resultStride};
        for (Index i = 0; i < depths.count(); ++i) {
            const Pixels left = blockOf(source, down, depths[i], {scratch, leftStride});
            arithmetic().multiply(
                {{left.data, left.stride},
                 {right + across.first * depth + depths[i].first * panel, panel, depth},
                 result,
                 down.count,
                 depths[i].count,
                 across.count,
                 i > 0,
                 finish.bias != nullptr ? finish.bias + across.first : nullptr});
        }
        if (sums.data == nullptr) target.write(down, across, result);
        if (columns.count() == 1) finishPixels(finish, target.inPlace(), down, columns.total);
    };
    shareOut(rows.count() * columns.count(), rows.length * (leftStride + resultStride), work);
    if (columns.count() == 1 || finish.then.function == Activation::None) return;
    shareOut(rows.count(), [&](Index piece) {
        finishPixels(finish, target.inPlace(), rows[piece], columns.total);
    });
}

Tensor sumOfProducts(const Patches& left, const Patches& right) {
    constexpr Index kRowsAtOnce = 64;
    constexpr Index kEnoughPieces = 32;
    const Cut down = evenCut(left.columns(), 192, 6);
    const Cut across = evenCut(right.columns(), 192, arithmetic().panel);
    const Index blocks = down.count() * across.count();
    // Each slab of rows has sums of its own, which are added up at the end.
    const Index slabRows = dividedUp(left.rows(), dividedUp(kEnoughPieces, blocks));
    const Cut slabs = evenCut(left.rows(), std::clamp<Index>(slabRows, 512, 8192));
    const Tensor sums = torch::empty({slabs.count(), down.total, across.total});
    const Index leftStride = oddStride(down.length);
    const Index rightStride = oddStride(across.length);
    const auto work = [&, data = floatsOf(sums)](Index piece, float* scratch) {
        const Index slab = piece / blocks;
        const Range outputs = down[piece % blocks / across.count()];
        const Range inputs = across[piece % across.count()];
        const Cut steps = evenCut(slabs[slab].count, kRowsAtOnce);
        for (Index step = 0; step < steps.count(); ++step) {
            const Range rows{slabs[slab].first + steps[step].first, steps[step].count};
            const Pixels first = blockOf(left, rows, outputs, {scratch, leftStride});
            const Pixels second =
                blockOf(right, rows, inputs, {scratch + kRowsAtOnce * leftStride, rightStride});
            arithmetic().multiply(
                {{first.data, 1, first.stride},
                 {second.data, second.stride},
                 {data + (slab * down.total + outputs.first) * across.total + inputs.first,
                  across.total},
                 outputs.count,
                 rows.count,
                 inputs.count,
                 step > 0});
        }
    };
    shareOut(slabs.count() * blocks, kRowsAtOnce * (leftStride + rightStride), work);
    return slabs.count() == 1 ? sums[0] : sums.sum(0);
}

Method directMethod() {
    return {convolveDirectly, directKernelGradient};
}

}  // namespace sharpbox::cpu
