// Convolution by overlap and save. A tile is so small, and has so many channels, that its Fourier
// transform is quickest as two matrix products.

#include <numbers>

#include "core/compute/cpu/methods.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

/// The channels that go through a transform together.
constexpr Index kChannelsAtOnce = 32;
constexpr Index kTilesAtOnce = 48;

/// Spectra are [frequencies][real and imaginary][squares][channels].
struct Spectra {
    Spectra(Index frequencies, Index squares, Index channels)
        : partStride(oddStride(squares * channels)),
          rowStride(channels),
          memory(torch::empty({frequencies, 2, partStride})),
          data(floatsOf(memory)) {}

    float* part(Index frequency, Index which) const {
        return data + (2 * frequency + which) * partStride;
    }

    Index partStride;
    Index rowStride;
    Tensor memory;
    float* data;
};

/// The transform of real squares of `side`, of which only a corner of `used` is not 0 or is wanted.
class Transform {
public:
    /// Copies one square's channels to or from a block of [rows][columns][channels].
    using Mover = std::function<void(Index square, Range channels, float* block)>;

    Transform(Index side, Index used)
        : side_(side),
          used_(used),
          half_(side / 2 + 1),
          along_(2 * half_ * used),
          alongBack_(along_.size()),
          down_(4 * side * used) {
        std::vector<float> cosines(side);
        std::vector<float> sines(side);
        for (Index i = 0; i < side; ++i) {
            const double angle =
                2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(side);
            cosines[i] = static_cast<float>(std::cos(angle));
            sines[i] = static_cast<float>(std::sin(angle));
        }
        for (Index frequency = 0; frequency < side; ++frequency) {
            // The other half of a real line's frequencies mirror these.
            const float share =
                (2 * frequency % side == 0 ? 1.0F : 2.0F) / static_cast<float>(side * side);
            for (Index i = 0; i < used; ++i) {
                const float cosine = cosines[frequency * i % side];
                const float sine = sines[frequency * i % side];
                float* rows = &down_[4 * frequency * used + i];
                rows[0] = rows[3 * used] = cosine;
                rows[used] = sine;
                rows[2 * used] = -sine;
                for (Index part = 0; part < 2 && frequency < half_; ++part) {
                    const Index place = (2 * frequency + part) * used + i;
                    along_[place] = part == 0 ? cosine : -sine;
                    alongBack_[place] = share * along_[place];
                }
            }
        }
    }

    Index frequencies() const { return half_ * side_; }

    void forwards(Index squares, const Mover& read, const Spectra& spectra) const {
        forBlocks(squares, spectra, [&](const Block& block) {
            const Index width = block.channels.count;
            read(block.square, block.channels, block.pixels);
            for (Index y = 0; y < used_; ++y)
                arithmetic().multiply({{along_.data(), used_},
                                       {block.pixels + y * used_ * width, width},
                                       {block.lines + y * width, used_ * width},
                                       2 * half_,
                                       used_,
                                       width});
            for (Index f = 0; f < half_; ++f)
                arithmetic().multiply(
                    {{down_.data(), 2 * used_},
                     {block.lines + 2 * f * used_ * width, width},
                     {spectra.part(f * side_, 0) + block.offset, spectra.partStride},
                     2 * side_,
                     2 * used_,
                     width});
        });
    }

    void backwards(Index squares, const Spectra& spectra, const Mover& write) const {
        forBlocks(squares, spectra, [&](const Block& block) {
            const Index width = block.channels.count;
            for (Index f = 0; f < half_; ++f)
                arithmetic().multiply(
                    {{down_.data(), 1, 2 * used_},
                     {spectra.part(f * side_, 0) + block.offset, spectra.partStride},
                     {block.lines + 2 * f * used_ * width, width},
                     2 * used_,
                     2 * side_,
                     width});
            for (Index y = 0; y < used_; ++y)
                arithmetic().multiply({{alongBack_.data(), 1, used_},
                                       {block.lines + y * width, used_ * width},
                                       {block.pixels + y * used_ * width, width},
                                       used_,
                                       2 * half_,
                                       width});
            write(block.square, block.channels, block.pixels);
        });
    }

private:
    struct Block {
        Index square = 0;
        Range channels;
        Index offset = 0;  ///< Within each part of the spectra.
        float* pixels = nullptr;
        float* lines = nullptr;  ///< After the transform along the rows.
    };

    void forBlocks(Index squares, const Spectra& spectra,
                   const std::function<void(const Block&)>& work) const {
        const Cut channels{spectra.rowStride, kChannelsAtOnce};
        const Index pixels = used_ * used_ * kChannelsAtOnce;
        shareOut(squares * channels.count(), pixels + 2 * half_ * used_ * kChannelsAtOnce,
                 [&](Index piece, float* scratch) {
                     const Index square = piece / channels.count();
                     const Range own = channels[piece % channels.count()];
                     work({square, own, square * spectra.rowStride + own.first, scratch,
                           scratch + pixels});
                 });
    }

    Index side_;
    Index used_;
    Index half_;
    std::vector<float> along_;
    std::vector<float> alongBack_;
    std::vector<float> down_;  ///< Its transpose is its inverse, but for a factor.
};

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

    Transform::Mover reader(Pixels source, Index first) const {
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

    Transform::Mover writer(Pixels target, const float* bias, Index first) const {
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
        if (cost < best.cost) best = {kernel, side, tile, evenCut(tiles, kTilesAtOnce, 6), cost};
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
    const Grid grid = gridOf(target);
    const Transform whole(plan.side, plan.side);
    const Transform inner(plan.side, plan.tile);
    // Each input's kernels are an image, whose channels are the outputs.
    const Tensor kernels = channelsLast(actingKernelsOf(convolution).transpose(0, 1));
    TORCH_CHECK(kernels.size(0) == convolution.source.size(1), "These kernels do not fit");
    const Spectra filters(whole.frequencies(), kernels.size(0), kernels.size(1));
    Transform(plan.side, plan.kernel)
        .forwards(kernels.size(0),
                  Squares{gridOf(kernels), plan.kernel, plan.kernel}.reader(pixelsOf(kernels), 0),
                  filters);
    const Spectra inputs(whole.frequencies(), plan.tiles.length, kernels.size(0));
    const Spectra outputs(whole.frequencies(), plan.tiles.length, kernels.size(1));
    const Pixels pixels = pixelsOf(target);
    for (Index i = 0; i < plan.tiles.count(); ++i) {
        const auto [first, count] = plan.tiles[i];
        whole.forwards(count,
                       Squares{grid, plan.tile, plan.side, plan.kernel / 2}.reader(
                           pixelsOf(convolution.source), first),
                       inputs);
        multiplyByConjugate(inputs, filters, outputs, count, false, false);
        inner.backwards(
            count, outputs,
            Squares{grid, plan.tile, plan.tile}.writer(sumsOf(finish, pixels), finish.bias, first));
    }
    if (finish.then.function == Activation::None) return;
    const Cut runs = runsOf(target);
    shareOut(runs.count(),
             [&](Index run) { finishPixels(finish, pixels, runs[run], outputs.rowStride); });
}

Tensor fourierKernelGradient(const Convolution& convolution, const Tensor& change) {
    const Plan plan = planFor(convolution);
    const Grid grid = gridOf(change);
    const Transform whole(plan.side, plan.side);
    const Transform inner(plan.side, plan.tile);
    const Tensor kernels =
        newImages({convolution.source.size(1), plan.kernel, plan.kernel}, change.size(1));
    const Spectra sums(whole.frequencies(), kernels.size(0), kernels.size(1));
    const Spectra inputs(whole.frequencies(), plan.tiles.length, kernels.size(0));
    const Spectra changes(whole.frequencies(), plan.tiles.length, kernels.size(1));
    for (Index i = 0; i < plan.tiles.count(); ++i) {
        const auto [first, count] = plan.tiles[i];
        whole.forwards(count,
                       Squares{grid, plan.tile, plan.side, plan.kernel / 2}.reader(
                           pixelsOf(convolution.source), first),
                       inputs);
        inner.forwards(count, Squares{grid, plan.tile, plan.tile}.reader(pixelsOf(change), first),
                       changes);
        multiplyByConjugate(inputs, changes, sums, count, true, i > 0);
    }
    Transform(plan.side, plan.kernel)
        .backwards(kernels.size(0), sums,
                   Squares{gridOf(kernels), plan.kernel, plan.kernel}.writer(pixelsOf(kernels),
                                                                             nullptr, 0));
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
