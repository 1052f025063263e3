#include "core/compute/cpu/spectra.h"

#include <cmath>
#include <numbers>

namespace sharpbox::cpu {

FourierTransform::FourierTransform(Index side, Index used)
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

void FourierTransform::forwards(Index squares, const Mover& read, const Spectra& spectra) const {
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
            arithmetic().multiply({{down_.data(), 2 * used_},
                                   {block.lines + 2 * f * used_ * width, width},
                                   {spectra.part(f * side_, 0) + block.offset, spectra.partStride},
                                   2 * side_,
                                   2 * used_,
                                   width});
    });
}

void FourierTransform::backwards(Index squares, const Spectra& spectra, const Mover& write) const {
    forBlocks(squares, spectra, [&](const Block& block) {
        const Index width = block.channels.count;
        for (Index f = 0; f < half_; ++f)
            arithmetic().multiply({{down_.data(), 1, 2 * used_},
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

void FourierTransform::forBlocks(Index squares, const Spectra& spectra,
                                 const std::function<void(const Block&)>& work) const {
    constexpr Index kChannelsAtOnce = 32;
    const Cut channels{spectra.rowStride, kChannelsAtOnce};
    const Index pixels = used_ * used_ * kChannelsAtOnce;
    shareOut(
        squares * channels.count(), pixels + 2 * half_ * used_ * kChannelsAtOnce,
        [&](Index piece, float* scratch) {
            const Index square = piece / channels.count();
            const Range own = channels[piece % channels.count()];
            work({square, own, square * spectra.rowStride + own.first, scratch, scratch + pixels});
        });
}

}  // namespace sharpbox::cpu
