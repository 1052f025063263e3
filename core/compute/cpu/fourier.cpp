// Convolution by overlap and save.

#include "core/compute/cpu/methods.h"
#include "core/compute/cpu/spectra.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

constexpr Index kTilesAtOnce = 48;

/// Squares of `side` pixels that begin `margin` before the tiles of a batch.
struct Squares {
    /// Calls `work` with each run of pixels that is inside, and its place in the square.
    void forRuns(Index square, const std::function<void(Range pixels, Index place)>& work) const {
        const Index across = dividedUp(grid.width, tile);
        const Index down = dividedUp(grid.height, tile);
        const Index top = square / across % down * tile - margin;
        const Index left = square % across * tile - margin;
        const Index x = std::max<Index>(left, 0);
        for (Index y = std::max<Index>(top, 0); y < std::min(top + side, grid.height); ++y)
            work({(square / across / down * grid.height + y) * grid.width + x,
                  std::min(left + side, grid.width) - x},
                 (y - top) * side + x - left);
    }

    FourierTransform::Mover reader(Pixels source, Index first) const {
        return [*this, source, first](Index square, Range channels, float* block) {
            std::fill_n(block, side * side * channels.count, 0.0F);
            forRuns(first + square, [&](Range run, Index place) {
                arithmetic().apply(
                    {}, {source.data + run.first * source.stride + channels.first, source.stride},
                    {block + place * channels.count, channels.count}, {0, run.count},
                    channels.count);
            });
        };
    }

    FourierTransform::Mover writer(Pixels target, const float* bias, Index first) const {
        return [*this, target, bias, first](Index square, Range channels, float* block) {
            const Pointwise biased{
                .function = Activation::Sum,
                .other = {const_cast<float*>(bias) + (bias != nullptr ? channels.first : 0), 0}};
            forRuns(first + square, [&](Range run, Index place) {
                arithmetic().apply(
                    bias != nullptr ? biased : Pointwise(),
                    {block + place * channels.count, channels.count},
                    {target.data + run.first * target.stride + channels.first, target.stride},
                    {0, run.count}, channels.count);
            });
        };
    }

    Grid grid;
    Index tile = 0;
    Index side = 0;
    Index margin = 0;
};

struct Plan {
    Squares aroundTiles() const { return {grid, tile, side, kernel / 2}; }
    Squares ofTiles() const { return {grid, tile, tile}; }
    /// Each input's kernels are an image, whose channels are the outputs.
    Squares ofKernels() const { return {{0, kernel, kernel}, kernel, kernel}; }

    Grid grid;
    Index kernel = 0;
    Index side = 0;
    Index tile = 0;
    Cut tiles;
    double cost = INFINITY;  ///< In multiply-adds.
};

/// The side of the transform that takes the least work.
Plan planFor(const Convolution& convolution) {
    // What it costs to write a number of the kernels' spectra and read it again.
    constexpr Index kMemoryCost = 24;
    const Grid grid = gridOf(convolution.source);
    const Index kernel = convolution.taps.rows;
    const Index pairs = convolution.kernels.size(0) * convolution.kernels.size(1);
    const Index channels = convolution.kernels.size(0) + convolution.kernels.size(1);
    Plan best;
    for (Index tile = 8; tile <= 48; tile += 2) {
        const Index side = tile + kernel - 1;
        const Index tiles =
            grid.images * dividedUp(grid.height, tile) * dividedUp(grid.width, tile);
        const Index numbers = side * (side + 2);
        const auto cost = static_cast<double>(
            numbers * (tiles * (2 * pairs + (3 * side + kMemoryCost) * channels) +
                       pairs * (3 * kernel + kMemoryCost * dividedUp(tiles, kTilesAtOnce))));
        if (cost < best.cost)
            best = {grid, kernel, side, tile, evenCut(tiles, kTilesAtOnce, 6), cost};
    }
    return best;
}

/// At each frequency: left x the conjugate of right, or with `turnsLeft` its transpose x that.
void multiplyByConjugate(const Spectra& left, const Spectra& right, const Spectra& result,
                         Index squares, bool turnsLeft, bool adds) {
    const Index frequencies = left.memory.size(0);
    const Cut pieces{frequencies, dividedUp(frequencies, 64)};
    shareOut(pieces.count(), [&](Index piece) {
        const auto [first, count] = pieces[piece];
        for (Index frequency = first; frequency < first + count; ++frequency) {
            for (const auto& [own, other] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
                const float* rows = left.part(frequency, own);
                arithmetic().multiply(
                    {turnsLeft ? Matrix{rows, 1, left.rowStride} : Matrix{rows, left.rowStride},
                     {right.part(frequency, other), right.rowStride},
                     {result.part(frequency, own ^ other), result.rowStride},
                     turnsLeft ? left.rowStride : squares,
                     turnsLeft ? squares : left.rowStride,
                     right.rowStride,
                     adds || other == 1,
                     nullptr,
                     own < other ? -1.0F : 1.0F});
            }
        }
    });
}

void convolveByFourier(const Convolution& convolution, const Finish& finish, const Tensor& target) {
    const Plan plan = planFor(convolution);
    const FourierTransform whole(plan.side, plan.side);
    const FourierTransform inner(plan.side, plan.tile);
    const Tensor kernels = channelsLast(actingKernelsOf(convolution).transpose(0, 1));
    TORCH_CHECK(kernels.size(0) == convolution.source.size(1), "These kernels do not fit");
    const Spectra filters(whole.frequencies(), kernels.size(0), kernels.size(1));
    FourierTransform(plan.side, plan.kernel)
        .forwards(kernels.size(0), plan.ofKernels().reader(pixelsOf(kernels), 0), filters);
    const Spectra inputs(whole.frequencies(), plan.tiles.length, kernels.size(0));
    const Spectra outputs(whole.frequencies(), plan.tiles.length, kernels.size(1));
    const Pixels pixels = pixelsOf(target);
    for (Index i = 0; i < plan.tiles.count(); ++i) {
        const auto [first, count] = plan.tiles[i];
        whole.forwards(count, plan.aroundTiles().reader(pixelsOf(convolution.source), first),
                       inputs);
        multiplyByConjugate(inputs, filters, outputs, count, false, false);
        inner.backwards(count, outputs,
                        plan.ofTiles().writer(sumsOf(finish, pixels), finish.bias, first));
    }
    if (finish.then.function == Activation::None) return;
    const Cut runs = runsOf(target);
    shareOut(runs.count(),
             [&](Index run) { finishPixels(finish, pixels, runs[run], outputs.rowStride); });
}

Tensor fourierKernelGradient(const Convolution& convolution, const Tensor& change) {
    const Plan plan = planFor(convolution);
    const FourierTransform whole(plan.side, plan.side);
    const FourierTransform inner(plan.side, plan.tile);
    const Tensor kernels =
        newImages({convolution.source.size(1), plan.kernel, plan.kernel}, change.size(1));
    const Spectra sums(whole.frequencies(), kernels.size(0), kernels.size(1));
    const Spectra inputs(whole.frequencies(), plan.tiles.length, kernels.size(0));
    const Spectra changes(whole.frequencies(), plan.tiles.length, kernels.size(1));
    for (Index i = 0; i < plan.tiles.count(); ++i) {
        const auto [first, count] = plan.tiles[i];
        whole.forwards(count, plan.aroundTiles().reader(pixelsOf(convolution.source), first),
                       inputs);
        inner.forwards(count, plan.ofTiles().reader(pixelsOf(change), first), changes);
        multiplyByConjugate(inputs, changes, sums, count, true, i > 0);
    }
    FourierTransform(plan.side, plan.kernel)
        .backwards(kernels.size(0), sums, plan.ofKernels().writer(pixelsOf(kernels), nullptr, 0));
    return kernels.transpose(0, 1);
}

}  // namespace

Method fourierMethod() {
    return {convolveByFourier, fourierKernelGradient};
}

bool suitsFourier(const Convolution& convolution) {
    const Taps& taps = convolution.taps;
    if (taps.rows < 5 || taps.rows % 2 == 0 || taps.columns != taps.rows || taps.stride != 1 ||
        taps.dilation != 1)
        return false;
    // Its small products run at a lower rate.
    return 1.3 * planFor(convolution).cost <
           static_cast<double>(pixelCountOf(convolution.source) * convolution.kernels.numel());
}

}  // namespace sharpbox::cpu
