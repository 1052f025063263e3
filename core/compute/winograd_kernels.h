#pragma once

#include <cstdint>

// The arithmetic of Winograd's F(4x4, 3x3): a tile of 4x4 outputs takes 36 multiplications for each
// pair of channels, where the direct sum takes 144.
// Channels come in multiples of 16. Nothing here allocates, or starts a thread.
namespace sharpbox::winograd {

inline constexpr std::int64_t kPlanes = 36;
inline constexpr std::int64_t kPanel = 16;

/// Some channels of a batch whose channels are last.
struct Pixels {
    float* data = nullptr;
    std::int64_t stride = 0;  ///< From one pixel to the next.
};

/// The images' size, and the tiles that cover them, row by row.
struct Grid {
    std::int64_t images = 0;
    std::int64_t height = 0;
    std::int64_t width = 0;
};

/// Tiles after a transform: for each of the 36 planes, a matrix of tiles by channels.
struct Planes {
    float* data = nullptr;
    std::int64_t rowStride = 0;
    std::int64_t planeStride = 0;
};

struct TileRange {
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// A block of kernels. A negative stride of the taps turns them round.
struct KernelBlock {
    const float* data = nullptr;
    std::int64_t tapStride = 0;  ///< From one of the nine taps to the next.
    std::int64_t inputStride = 0;
    std::int64_t outputStride = 0;
    std::int64_t inputs = 0;
};

/// Transformed kernels, as [outputs / 16][36][inputs][16].
struct Packed {
    float* data = nullptr;
    std::int64_t inputs = 0;
};

/// What is done to each sum before it is stored: (sum + bias) x scale, the leak, and the addend.
struct Finish {
    const float* bias = nullptr;
    float scale = 1;
    float leak = 1;  ///< Multiplies where the value, or else the gate, is not above 0.
    Pixels gate;
    Pixels addend;
};

/// One processor's version of the arithmetic.
struct Kernels {
    /// The 16 outputs from `output` on, for the inputs from `firstInput` on.
    void (*packKernels)(const KernelBlock& block, std::int64_t output, std::int64_t firstInput,
                        const Packed& packed);

    void (*transformInputs)(const Grid& grid, TileRange tiles, Pixels source, std::int64_t channels,
                            const Planes& planes);

    /// Multiplies the tiles, of which `inputs` has room for a multiple of 6, with the 16 kernels
    /// from `output` on, and writes those channels of `target`. `scratch` holds 36 x (rows + 1) x
    /// 16 floats.
    void (*convolveTiles)(const Grid& grid, TileRange tiles, const Planes& inputs,
                          const Packed& kernels, std::int64_t output, const Finish& finish,
                          Pixels target, float* scratch);

    /// The transform of a result's gradient that the kernels' gradient needs.
    void (*transformGradients)(const Grid& grid, TileRange tiles, Pixels source,
                               std::int64_t channels, const Planes& planes);

    /// One plane's sum over `tiles` rows of gradient x input, as [outputs][inputs], into or onto
    /// `sums`.
    void (*multiplyGradients)(const float* gradients, std::int64_t gradientStride,
                              std::int64_t outputs, const float* inputRows,
                              std::int64_t inputStride, std::int64_t inputs, std::int64_t tiles,
                              float* sums, bool adds);

    /// From one output's row in each plane of such sums to its kernels' gradient, as
    /// [3][3][inputs].
    void (*finishKernelGradient)(const float* sums, std::int64_t planeStride, std::int64_t inputs,
                                 float* gradient);

    /// PReLU's gradient at `pixels` pixels. That of the slopes is their sum over those pixels.
    void (*preluGradients)(const float* input, const float* change, const float* slopes,
                           std::int64_t pixels, std::int64_t channels, float* inputGradient,
                           float* slopeGradient);
};

// Call each only on a processor that has those instructions, and FMA.
const Kernels& avx2Kernels();
const Kernels& avx512Kernels();

}  // namespace sharpbox::winograd
