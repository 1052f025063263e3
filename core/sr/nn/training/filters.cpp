#include "core/sr/nn/training/filters.h"

#include <array>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "core/compute/placement.h"

namespace sharpbox::sr {
namespace {

using torch::Tensor;

// Tables K.1 and K.2 of the JPEG standard.
// clang-format off
constexpr std::array<float, 64> kBrightnessSteps = {
    16, 11, 10, 16,  24,  40,  51,  61,
    12, 12, 14, 19,  26,  58,  60,  55,
    14, 13, 16, 24,  40,  57,  69,  56,
    14, 17, 22, 29,  51,  87,  80,  62,
    18, 22, 37, 56,  68, 109, 103,  77,
    24, 35, 55, 64,  81, 104, 113,  92,
    49, 64, 78, 87, 103, 121, 120, 101,
    72, 92, 95, 98, 112, 100, 103,  99};
constexpr std::array<float, 64> kColourSteps = {
    17, 18, 24, 47, 99, 99, 99, 99,
    18, 21, 26, 66, 99, 99, 99, 99,
    24, 26, 56, 99, 99, 99, 99, 99,
    47, 66, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99};
// clang-format on

/// Rounds the cosine transform of each 8x8 block of `planes`, whose levels are centred on 0.
Tensor quantised(const Tensor& planes, const std::array<float, 64>& table,
                 const Tensor& coarseness) {
    const Tensor index = torch::arange(8, planes.options());
    Tensor basis = torch::cos(torch::outer(index, index + 0.5) * (std::numbers::pi / 8)) / 2;
    basis[0] /= std::numbers::sqrt2;
    // Real-ESRGAN uses the tables transposed, and its published models learnt from that.
    const Tensor steps =
        upload(torch::tensor(at::ArrayRef(table)), planes.device()).view({8, 8}).t() *
        coarseness.view({-1, 1, 1, 1, 1, 1});
    const Tensor blocks = planes.unflatten(3, {-1, 8}).unflatten(2, {-1, 8}).transpose(3, 4);
    const Tensor rounded = (basis.matmul(blocks).matmul(basis.t()) / steps).round() * steps;
    return basis.t().matmul(rounded).matmul(basis).transpose(3, 4).reshape(planes.sizes());
}

Tensor blurred(const Tensor& images, const Tensor& row) {
    const Tensor kernels = row.expand({images.size(0), 1, -1});
    return filtered(filtered(images, kernels), kernels.transpose(1, 2));
}

/// OpenCV's for a kernel of this side, which comes from a table for the small ones.
Tensor bellOfSide(int side, const torch::TensorOptions& options) {
    if (side > 9) return gaussianBell(side / 2, 0.15 * side + 0.35, options);
    const std::vector<double> weights = cv::getGaussianKernel(side, 0);
    return constantOn(options.device(), weights);
}

/// The low-pass filter for shrinking to `ratio`, with three lobes a side.
Tensor lanczosRow(double ratio, const torch::TensorOptions& options) {
    const double reach = std::ceil(3 / ratio) - 1;
    const Tensor places = torch::arange(-reach, reach + 1, options) * ratio;
    const Tensor weights = places.sinc() * (places / 3).sinc();
    return weights / weights.sum();
}

}  // namespace

Tensor filtered(const Tensor& images, const Tensor& kernels) {
    const std::int64_t down = kernels.size(1) / 2;
    const std::int64_t across = kernels.size(2) / 2;
    // Mirroring needs an image that is larger than the kernel's reach.
    const bool canMirror = images.size(2) > down && images.size(3) > across;
    const Tensor padded =
        torch::pad(images, {across, across, down, down}, canMirror ? "reflect" : "replicate");
    const Tensor weights = kernels.repeat_interleave(images.size(1), 0).unsqueeze(1);
    return torch::conv2d(padded.flatten(0, 1).unsqueeze(0), weights, {}, 1, at::IntArrayRef{0, 0},
                         1, weights.size(0))
        .reshape(images.sizes());
}

Tensor separablyFiltered(const Tensor& images, const Tensor& down, const Tensor& across) {
    const std::int64_t channels = images.size(1);
    const auto along = [&](const Tensor& maps, const Tensor& kernel) {
        return torch::conv2d(maps, kernel.repeat({channels, 1, 1, 1}), {}, 1, at::IntArrayRef{0, 0},
                             1, channels);
    };
    return along(along(images, down.view({1, 1, -1, 1})), across.view({1, 1, 1, -1}));
}

Tensor gaussianBell(int reach, double sigma, const torch::TensorOptions& options) {
    const Tensor bell =
        torch::exp(-torch::arange(-reach, reach + 1, options).square() / (2 * sigma * sigma));
    return bell / bell.sum();
}

Tensor sharpened(const Tensor& images, int side) {
    const Tensor bell = bellOfSide(side, images.options());
    const Tensor detail = images - blurred(images, bell);
    const Tensor nearEdge = blurred((detail.abs() * 255 > 10).to(images.scalar_type()), bell);
    return torch::lerp(images, (images + detail / 2).clamp(0, 1), nearEdge);
}

Tensor resized(const Tensor& images, std::int64_t side, const std::string& mode) {
    const std::array size = {side, side};
    if (mode == "area") return torch::adaptive_avg_pool2d(images, size);
    if (mode == "nearest-exact") return torch::_upsample_nearest_exact2d(images, size);
    if (mode == "bilinear") return torch::_upsample_bilinear2d_aa(images, size, false).clamp(0, 1);
    if (mode == "bicubic") return torch::_upsample_bicubic2d_aa(images, size, false).clamp(0, 1);
    const double ratio = static_cast<double>(side) / static_cast<double>(images.size(3));
    const Tensor smooth = ratio < 1 ? blurred(images, lanczosRow(ratio, images.options())) : images;
    return torch::upsample_bicubic2d(smooth, size, false).clamp(0, 1);
}

Tensor brightnessOf(const Tensor& images) {
    if (images.size(1) == 1) return images;
    return 0.299 * images.narrow(1, 0, 1) + 0.587 * images.narrow(1, 1, 1) +
           0.114 * images.narrow(1, 2, 1);
}

Tensor jpegCompressed(const Tensor& images, const Tensor& quality) {
    const Tensor coarseness =
        torch::where(quality < 50, 50 / quality, 2 - quality / 50).clamp_min(1e-3);
    const std::int64_t height = images.size(2);
    const std::int64_t width = images.size(3);
    const Tensor levels = torch::pad(images.clamp(0, 1) * 255, {0, -width & 15, 0, -height & 15});
    const Tensor brightness = brightnessOf(levels);
    Tensor result = quantised(brightness - 128, kBrightnessSteps, coarseness) + 128;
    if (images.size(1) == 3) {
        const auto colour = [&](int channel, double span) {
            const Tensor half =
                torch::avg_pool2d((levels.narrow(1, channel, 1) - brightness) / span, 2);
            return span * torch::upsample_nearest2d(quantised(half, kColourSteps, coarseness),
                                                    levels.sizes().slice(2));
        };
        const Tensor red = colour(0, 1.402);
        const Tensor blue = colour(2, 1.772);
        result = result + torch::cat({red, (-0.299 * red - 0.114 * blue) / 0.587, blue}, 1);
    }
    return result.narrow(2, 0, height).narrow(3, 0, width).clamp(0, 255) / 255;
}

}  // namespace sharpbox::sr
