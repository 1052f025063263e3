#include "core/sr/nn/networks/discriminators.h"

#include <algorithm>
#include <cmath>

#include "core/compute/batch_norm.h"
#include "core/compute/convolution.h"
#include "core/compute/precision.h"
#include "core/compute/resampling.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

Tensor unit(const Tensor& vector) {
    return vector / vector.norm().clamp_min(1e-12);
}

/// PyTorch's defaults, for every layer that has a kernel or a matrix.
void randomiseLayers(const nn::Module& network, const torch::Generator& random) {
    const torch::NoGradGuard noGradients;
    for (const auto& layer : network.children()) {
        const std::vector<Tensor> parameters = layer->parameters();
        if (parameters[0].dim() < 2) continue;
        const double bound = 1 / std::sqrt(parameters[0][0].numel());
        for (const Tensor& parameter : parameters) parameter.uniform_(-bound, bound, random);
        for (const Tensor& direction : layer->buffers())
            direction.copy_(unit(direction.normal_(0, 1, random)));
    }
}

class VggDiscriminator : public Network {
public:
    VggDiscriminator(int channels, int features, int side) {
        int inputs = channels;
        for (int stage = 0; (side >> stage) > 4; ++stage) {
            const int width = features << std::min(stage, 3);
            for (const int halves : {0, 1}) {
                const bool isFirst = stage + halves == 0;
                const auto shape = nn::Conv2dOptions(inputs, width, 3 + halves)
                                       .stride(1 + halves)
                                       .padding(1)
                                       .bias(isFirst);
                convolutions_.push_back(
                    register_module(c10::str("conv", stage, "_", halves), nn::Conv2d(shape)));
                if (!isFirst)
                    norms_.push_back(register_module(c10::str("bn", stage, "_", halves),
                                                     nn::BatchNorm2d(width)));
                inputs = width;
            }
        }
        hidden_ = register_module("linear1", nn::Linear(inputs * 16, 100));
        verdict_ = register_module("linear2", nn::Linear(100, 1));
    }

    Tensor forward(const Tensor& input) override {
        Tensor features = convolved(convolutions_[0], input, leakyReluOf(0.2));
        for (size_t i = 0; i < norms_.size(); ++i) {
            const nn::BatchNorm2dImpl& norm = *norms_[i];
            if (is_training()) norm.num_batches_tracked.add_(1);
            features = batchNorm(convolve(features, convolutions_[i + 1]->weight, {}, {},
                                          {.stride = i % 2 == 0 ? 2 : 1}),
                                 {norm.weight, norm.bias, norm.running_mean, norm.running_var},
                                 is_training(), leakyReluOf(0.2));
        }
        return verdict_(activated(hidden_(features.flatten(1)), leakyReluOf(0.2)))
            .to(hidden_->weight.scalar_type());
    }

    void randomise(const torch::Generator& random) override { randomiseLayers(*this, random); }

private:
    std::vector<nn::Conv2d> convolutions_;
    std::vector<nn::BatchNorm2d> norms_;
    nn::Linear hidden_ = nullptr;
    nn::Linear verdict_ = nullptr;
};

/// A convolution whose kernel is divided by its largest singular value (Miyato et al. 2018). Each
/// pass in training improves the estimate of that by one power iteration.
class SpectralConv : public nn::Module {
public:
    SpectralConv(int inputs, int outputs, int stride)
        : stride_(stride),
          weight_(register_parameter("weight_orig",
                                     torch::zeros({outputs, inputs, 2 + stride, 2 + stride}))),
          left_(register_buffer("weight_u", torch::zeros(outputs))),
          right_(register_buffer("weight_v", torch::zeros(weight_[0].numel()))) {}

    Tensor forward(const Tensor& input) {
        return convolve(input, kernel(), {}, leakyReluOf(0.2), {stride_});
    }

private:
    Tensor kernel() {
        const Autocast exactly(weight_.device(), torch::kFloat32);
        const Tensor matrix = weight_.flatten(1);
        if (is_training()) {
            const torch::NoGradGuard noGradients;
            right_.copy_(unit(matrix.t().mv(left_)));
            left_.copy_(unit(matrix.mv(right_)));
        }
        // Copies, since the next pass changes them before this one's gradient is taken.
        const Tensor largest = left_.clone().dot(matrix.mv(right_.clone()));
        return weight_ / largest;
    }

    std::int64_t stride_;
    Tensor weight_;
    Tensor left_;
    Tensor right_;
};

class UNetDiscriminator : public Network {
public:
    UNetDiscriminator(int channels, int features, bool hasSkips) : hasSkips_(hasSkips) {
        first_ = register_module("conv0",
                                 nn::Conv2d(nn::Conv2dOptions(channels, features, 3).padding(1)));
        int inputs = features;
        for (const int factor : {2, 4, 8, 4, 2, 1, 1, 1}) {
            const int stride = middle_.size() < kLevels ? 2 : 1;
            const std::string name = c10::str("conv", middle_.size() + 1);
            middle_.push_back(register_module(
                name, std::make_shared<SpectralConv>(inputs, features * factor, stride)));
            inputs = features * factor;
        }
        last_ = register_module("conv9", nn::Conv2d(nn::Conv2dOptions(features, 1, 3).padding(1)));
    }

    Tensor forward(const Tensor& input) override {
        std::vector<Tensor> wayDown = {convolved(first_, input, leakyReluOf(0.2))};
        for (size_t i = 0; i < kLevels; ++i) wayDown.push_back(middle_[i]->forward(wayDown.back()));
        Tensor features = wayDown.back();
        for (size_t i = 0; i < kLevels; ++i) {
            const Tensor& across = wayDown[kLevels - 1 - i];
            features =
                middle_[kLevels + i]->forward(upsampleBilinear(features, across.sizes().slice(2)));
            if (hasSkips_) features = features + across;
        }
        return last_(middle_[7]->forward(middle_[6]->forward(features)))
            .to(last_->weight.scalar_type());
    }

    void randomise(const torch::Generator& random) override { randomiseLayers(*this, random); }

private:
    static constexpr size_t kLevels = 3;

    bool hasSkips_;
    nn::Conv2d first_ = nullptr;
    std::vector<std::shared_ptr<SpectralConv>> middle_;
    nn::Conv2d last_ = nullptr;
};

}  // namespace

std::shared_ptr<Network> makeVggDiscriminator(int channels, int features, int side) {
    return std::make_shared<VggDiscriminator>(channels, features, side);
}

std::shared_ptr<Network> makeUNetDiscriminator(int channels, int features, bool hasSkips) {
    return std::make_shared<UNetDiscriminator>(channels, features, hasSkips);
}

}  // namespace sharpbox::sr
