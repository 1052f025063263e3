#include "core/sr/nn/losses/colour_spaces.h"

#include <array>

#include "core/compute/placement.h"

namespace sharpbox::sr {

using torch::Tensor;

Tensor asRgb(const Tensor& images) {
    return images.expand({-1, 3, -1, -1});
}

Tensor mixChannels(const Tensor& images, at::ArrayRef<double> matrix) {
    // Not a convolution, which a GPU would round to TF32.
    const Tensor weights = constantOn(images.device(), matrix, images.scalar_type());
    return (images.unsqueeze(1) * weights.view({3, 3, 1, 1})).sum(2);
}

at::ArrayRef<double> xyzToRgbMatrix() {
    static constexpr std::array kMatrix = {3.2409699419,  -1.5373831776, -0.4986107603,
                                           -0.9692436363, 1.8759675015,  0.0415550574,
                                           0.0556300797,  -0.2039769589, 1.0569715142};
    return kMatrix;
}

Tensor linearRgbOf(const Tensor& srgb) {
    constexpr double kKnee = 0.04045;
    return torch::where(srgb > kKnee, ((srgb.clamp_min(kKnee) + 0.055) / 1.055).pow(2.4),
                        srgb / 12.92);
}

Tensor xyzOf(const Tensor& linearRgb) {
    return mixChannels(linearRgb,
                       {0.4123907993, 0.3575843394, 0.1804807884, 0.2126390059, 0.7151686788,
                        0.0721923154, 0.0193308187, 0.1191947798, 0.9505321522});
}

Tensor cieCurve(const Tensor& values) {
    constexpr double kKnee = 216.0 / 24389;
    return torch::where(values > kKnee, values.clamp_min(kKnee).pow(1.0 / 3),
                        values * (841.0 / 108) + 4.0 / 29);
}

}  // namespace sharpbox::sr
