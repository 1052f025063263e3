#include "core/compute/layer_norm.h"

#include "core/compute/cpu/images.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox {

using torch::Tensor;

Tensor layerNorm(const Tensor& tokens, const Tensor& weight, const Tensor& bias, double epsilon) {
    if (!cpu::isQuick(tokens))
        return torch::layer_norm(tokens, weight.sizes(), weight, bias, epsilon);
    const Tensor maps = tokens.permute({0, 3, 1, 2});
    const Tensor source = cpu::channelsLast(maps);
    const Tensor affine = torch::stack({weight.detach(), bias.detach()});
    const cpu::Index channels = source.size(1);
    TORCH_CHECK(weight.numel() == channels, "This norm does not fit");
    const auto small = static_cast<float>(epsilon);
    const auto forward = [&] {
        Tensor output = cpu::imagesLike(source, channels);
        const cpu::Cut runs = cpu::runsOf(source);
        cpu::shareOut(runs.count(), [&](cpu::Index run) {
            cpu::arithmetic().layerNorm(cpu::pixelsOf(source), cpu::floatsOf(affine), small,
                                        cpu::pixelsOf(output), runs[run], channels);
        });
        return output;
    };
    const auto backward = [source, affine, small, channels](const Tensor& gradient) {
        const Tensor change = cpu::channelsLast(gradient);
        const Tensor passed = cpu::imagesLike(source, channels);
        const Tensor sums = cpu::sumOverRuns(source, [&](cpu::Range pixels, float* rows) {
            cpu::arithmetic().layerNormGradient(
                cpu::pixelsOf(source), cpu::floatsOf(affine), small,
                {cpu::pixelsOf(change), cpu::pixelsOf(passed), {}, rows}, pixels, channels);
        });
        return Tensors{passed, sums[0], sums[1]};
    };
    return withGradient({maps, weight, bias}, forward, backward).permute({0, 2, 3, 1});
}

}  // namespace sharpbox
