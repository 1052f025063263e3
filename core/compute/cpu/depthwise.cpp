#include "core/compute/cpu/methods.h"

namespace sharpbox::cpu {
namespace {

using torch::Tensor;

/// The rows of a batch of results, in bands that are worth a thread's while.
class Rows {
public:
    Rows(const Convolution& convolution, const Tensor& results)
        : first_{pixelsOf(convolution.source),
                 gridOf(convolution.source),
                 convolution.taps,
                 results.size(1),
                 0,
                 results.size(3),
                 {results.data_ptr<float>(), results.stride(3)}},
          height_(results.size(2)),
          imageStride_(results.stride(0)),
          rowStride_(results.stride(2)),
          bands_{results.size(0) * height_,
                 std::max<Index>(4, 16384 / (results.size(1) * results.size(3)))} {}

    Index bandCount() const { return bands_.count(); }

    void forBand(Index band, const std::function<void(Index number, DepthwiseRow)>& work) const {
        const auto [first, count] = bands_[band];
        for (Index number = first; number < first + count; ++number) {
            const Index image = number / height_;
            DepthwiseRow row = first_;
            row.y = number % height_;
            row.image.data += image * row.size.height * row.size.width * row.image.stride;
            row.row.data += image * imageStride_ + row.y * rowStride_;
            work(number, row);
        }
    }

private:
    DepthwiseRow first_;
    Index height_;
    Index imageStride_;
    Index rowStride_;
    Cut bands_;
};

void convolveDepthwise(const Convolution& convolution, const Finish& finish, const Tensor& target) {
    TORCH_CHECK(convolution.source.size(1) == target.size(1), "These kernels do not fit");
    const Tensor kernels =
        actingKernelsOf(convolution).flatten(0, 1).permute({1, 2, 0}).contiguous();
    const Pixels pixels = finish.then.function != Activation::None ? pixelsOf(target) : Pixels();
    const Rows rows(convolution, target);
    shareOut(rows.bandCount(), [&, taps = floatsOf(kernels)](Index band) {
        rows.forBand(band, [&](Index number, DepthwiseRow row) {
            if (const auto [data, stride] = finish.before; data != nullptr)
                row.row = {data + number * row.width * stride, stride};
            arithmetic().depthwise(row, taps, finish.bias);
            finishPixels(finish, pixels, {number * row.width, row.width}, row.channels);
        });
    });
}

Tensor depthwiseKernelGradient(const Convolution& convolution, const Tensor& change) {
    const Rows rows(convolution, change);
    const Index length = convolution.kernels.numel();
    const Tensor sums = torch::empty(
        {rows.bandCount(), convolution.taps.rows, convolution.taps.columns, change.size(1)});
    shareOut(rows.bandCount(), length, [&, data = floatsOf(sums)](Index band, float* scratch) {
        std::fill_n(scratch, length, 0.0F);
        rows.forBand(band, [&](Index /*number*/, const DepthwiseRow& row) {
            arithmetic().addDepthwiseGradient(row, scratch);
        });
        std::copy_n(scratch, length, data + band * length);
    });
    return sums.sum(0).permute({2, 0, 1}).unsqueeze(1);
}

}  // namespace

Method depthwiseMethod() {
    return {convolveDepthwise, depthwiseKernelGradient};
}

}  // namespace sharpbox::cpu
