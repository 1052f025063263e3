#pragma once

#include <vector>

#include "core/compute/cpu/images.h"

// A tile is so small, and has so many channels, that its Fourier transform is quickest as two
// matrix products.
namespace sharpbox::cpu {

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
    torch::Tensor memory;
    float* data;
};

/// The transform of real squares of `side`, of which only a corner of `used` is not 0 or is wanted.
class FourierTransform {
public:
    /// Copies one square's channels to or from a block of [rows][columns][channels].
    using Mover = std::function<void(Index square, Range channels, float* block)>;

    FourierTransform(Index side, Index used);

    Index frequencies() const { return half_ * side_; }

    void forwards(Index squares, const Mover& read, const Spectra& spectra) const;
    void backwards(Index squares, const Spectra& spectra, const Mover& write) const;

private:
    struct Block {
        Index square = 0;
        Range channels;
        Index offset = 0;  ///< Within each part of the spectra.
        float* pixels = nullptr;
        float* lines = nullptr;  ///< After the transform along the rows.
    };

    void forBlocks(Index squares, const Spectra& spectra,
                   const std::function<void(const Block&)>& work) const;

    Index side_;
    Index used_;
    Index half_;
    std::vector<float> along_;
    std::vector<float> alongBack_;
    std::vector<float> down_;  ///< Its transpose is its inverse, but for a factor.
};

}  // namespace sharpbox::cpu
