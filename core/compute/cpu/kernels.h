#pragma once

#include <cstdint>

// The arithmetic of the quick paths on a CPU, on floats whose channels are last. Nothing here
// allocates, or starts a thread.
namespace sharpbox::cpu {

using Index = std::int64_t;

/// Some channels of a run of pixels, or some columns of a matrix.
struct Pixels {
    float* data = nullptr;
    Index stride = 0;  ///< From one pixel to the next.
};

struct Grid {
    Index images = 0;
    Index height = 0;
    Index width = 0;
};

struct Range {
    Index first = 0;
    Index count = 0;
};

struct Matrix {
    const float* data = nullptr;
    Index rowStride = 0;
    Index columnStride = 1;
};

/// result = factor x left x right, plus the bias or what was there.
struct Product {
    Matrix left;
    /// Within a panel its columns are adjacent, so its column stride only says where panels begin.
    Matrix right;
    Pixels result;
    Index rows = 0;
    Index depth = 0;
    Index columns = 0;
    bool adds = false;
    const float* bias = nullptr;
    float factor = 1;
};

/// Of a value x, and for the last four of another value y.
enum class Activation : std::uint8_t {
    None,
    Relu,
    ReluOfNumbers,  ///< It also gives 0 for NaN.
    LeakyRelu,
    Prelu,
    HardSwish,
    Gelu,
    Silu,
    Mish,
    Sum,          ///< weight * x + y
    SigmoidGate,  ///< sigmoid(x) * y
    SpanGate,     ///< (sigmoid(x) - 0.5) * (x + y)
    LeakGate,     ///< x where y is above 0, and weight * x elsewhere
};

/// function((value - centre) * scale + shift, other). The three rows are given together, or not at
/// all.
struct Pointwise {
    Activation function = Activation::None;
    float weight = 1;  ///< Also the leak.
    const float* slopes = nullptr;
    Pixels other;
    const float* centre = nullptr;
    const float* scale = nullptr;
    const float* shift = nullptr;
};

/// The backward pass of a Pointwise. With g as the gradient of the function's argument, each part
/// is done only if it is given.
struct PointwiseGradient {
    Pixels change;  ///< The gradient of the result.
    Pixels input;   ///< Gets g, or for a batch norm scale * (g - mean - tilt * (value - centre)).
    Pixels other;
    /// Two rows: the sums of g, and of the slopes' gradient or else of g * (value - centre).
    float* sums = nullptr;
    const float* mean = nullptr;
    const float* tilt = nullptr;
};

/// Which pixels of an image go into each place of a grid.
struct Taps {
    Index rows = 1;
    Index columns = 1;
    Index top = 0;  ///< Where the first tap of the first place lies. Outside there are zeros.
    Index left = 0;
    Index stride = 1;
    Index dilation = 1;
};

/// One row of a depthwise convolution. Kernels and their gradients are [taps][channels].
struct DepthwiseRow {
    Pixels image;
    Grid size;  ///< Of that image.
    Taps taps;
    Index channels = 0;
    Index y = 0;
    Index width = 0;
    Pixels row;  ///< The result, or its gradient.
};

// Winograd's F(4x4, 3x3): a tile of 4x4 outputs takes 36 multiplications for each pair of channels,
// where the direct sum takes 144.

inline constexpr Index kPlanes = 36;

/// Tiles after a transform: for each of the 36 planes, a matrix of tiles by channels. Its rows have
/// room for whole vectors.
struct Planes {
    float* data = nullptr;
    Index rowStride = 0;
    Index planeStride = 0;
};

/// A block of 3x3 kernels. A negative stride of the taps turns them round.
struct KernelBlock {
    const float* data = nullptr;
    Index tapStride = 0;  ///< From one of the nine taps to the next.
    Index inputStride = 0;
    Index outputStride = 0;
    Index inputs = 0;
};

/// Transformed kernels, as [36][panels][inputs][a panel of outputs].
struct Packed {
    float* data = nullptr;
    Index planeStride = 0;
    Index inputs = 0;
    Index outputs = 0;
};

/// What becomes of a convolution's sums.
struct Finish {
    const float* bias = nullptr;
    Pointwise then;
    Pixels before;  ///< If given, it gets the function's argument.
};

struct WinogradLayer {
    Grid grid;
    Pixels source;
    Packed kernels;
    Finish finish;
    Pixels target;
};

/// A window's queries come in blocks of this many.
inline constexpr Index kQueryBlock = 32;

/// One head's attention within one window.
struct HeadWindow {
    Index tokens = 0;
    Index depth = 0;                 ///< The head's channels.
    const Index* pixels = nullptr;   ///< Of each token.
    const float* regions = nullptr;  ///< If given, scores between two regions lose 100.
    Pixels queries;
    Index third = 0;              ///< From a query to its key, and from that to its value.
    const float* bias = nullptr;  ///< [query blocks][keys][kQueryBlock]
    Pixels result;
};

/// Dense maps, for focalDiceSums().
struct FocalDice {
    const float* logits = nullptr;
    const float* positive = nullptr;
    const float* mask = nullptr;
    float alpha = 0;
    float gamma = 0;
    float limit = 0;  ///< Of the logits, for the focal loss.
};

/// One processor's version of the arithmetic.
struct Kernels {
    Index panel;  ///< The columns that a product works on at once.

    void (*multiply)(const Product& product);

    void (*apply)(const Pointwise& rule, Pixels source, Pixels target, Range pixels,
                  Index channels);
    void (*differentiate)(const Pointwise& rule, Pixels source, const PointwiseGradient& gradient,
                          Range pixels, Index channels);
    /// Two rows: each channel's mean, and the sum of its squared distances from that.
    void (*moments)(Pixels source, Range pixels, Index channels, float* rows);

    /// `affine` is two rows: the weight and the bias.
    void (*layerNorm)(Pixels source, const float* affine, float epsilon, Pixels target,
                      Range pixels, Index channels);
    /// Its sums are the gradients of the weight and of the bias.
    void (*layerNormGradient)(Pixels source, const float* weight, float epsilon,
                              const PointwiseGradient& gradient, Range pixels, Index channels);

    void (*focalDiceSums)(const FocalDice& loss, Range pixels, float* sums);
    /// From the gradients of the three sums.
    void (*focalDiceGradient)(const FocalDice& loss, Range pixels, const float* changes,
                              float* gradient);

    void (*depthwise)(const DepthwiseRow& row, const float* kernels, const float* bias);
    void (*addDepthwiseGradient)(const DepthwiseRow& row, float* sums);

    /// The panel that begins at `output`, for the inputs from `firstInput` on.
    void (*packKernels)(const KernelBlock& block, Index output, Index firstInput,
                        const Packed& packed);
    /// Takes some tiles through all stages. `scratch` has 37 planes.
    void (*convolveTiles)(const WinogradLayer& layer, Range tiles, const Planes& scratch);
    void (*transformInputs)(const Grid& grid, Range tiles, Pixels source, Index channels,
                            const Planes& planes);
    /// The transform of a result's gradient that the kernels' gradient needs.
    void (*transformGradients)(const Grid& grid, Range tiles, Pixels source, Index channels,
                               const Planes& planes);
    /// From one output's row in each plane of the sums of gradient x input to its kernels'
    /// gradient, as [3][3][inputs].
    void (*finishKernelGradient)(const float* sums, Index planeStride, Index inputs,
                                 float* gradient);

    /// With t and d as the tokens and the depth rounded up to 32, `scratch` has t x (6 d + 64)
    /// floats and then 32 d.
    void (*attend)(const HeadWindow& window, float* scratch);
    /// `gradients` is laid out as the queries, and `biasSums` as the bias.
    void (*attendGradient)(const HeadWindow& window, Pixels change, Pixels gradients,
                           float* biasSums, float* scratch);
};

// Call each only on a processor that has those instructions, and FMA.
const Kernels& avx2Kernels();
const Kernels& avx512Kernels();

}  // namespace sharpbox::cpu
