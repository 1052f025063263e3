#include "core/compute/any_size.h"
#include "core/compute/precision.h"
#include "core/sr/nn/networks/discriminators.h"
#include "core/sr/nn/networks/dysample.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// Spectral norm as torch.nn.utils.parametrizations has it. Its names and the order of its power
/// iteration differ from the older one, which Real-ESRGAN's U-Net uses.
class SpectralConv3x3 : public nn::Module {
public:
    SpectralConv3x3(int inputs, int outputs, int stride, bool hasBias) : stride_(stride) {
        if (hasBias) bias_ = register_parameter("bias", torch::zeros(outputs));
        nn::Module& owner = section(*this, "parametrizations.weight");
        weight_ = owner.register_parameter("original", torch::zeros({outputs, inputs, 3, 3}));
        left_ = section(owner, "0").register_buffer("_u", torch::zeros(outputs));
        right_ = section(owner, "0").register_buffer("_v", torch::zeros(9 * inputs));
    }

    Tensor forward(const Tensor& input) const {
        return convolve(input, kernels(), bias_, {}, {stride_});
    }

    void randomise(const torch::Generator& random) const {
        initialiseAsPyTorch(weight_, bias_, random);
        right_.normal_(0, 1, random);
        for (int i = 0; i < 15; ++i) iterate(weight_.flatten(1));
    }

private:
    void iterate(const Tensor& matrix) const {
        const torch::NoGradGuard noGradients;
        left_.copy_(unitLength(matrix.mv(right_)));
        right_.copy_(unitLength(matrix.t().mv(left_)));
    }

    Tensor kernels() const {
        const Autocast exactly(weight_.device(), torch::kFloat32);
        const Tensor matrix = weight_.flatten(1);
        if (is_training()) iterate(matrix);
        // Copies, since the next pass changes them before this one's gradient is taken.
        return weight_ / left_.clone().dot(matrix.mv(right_.clone()));
    }

    std::int64_t stride_;
    Tensor bias_;
    Tensor weight_;
    Tensor left_;
    Tensor right_;
};

class DUnet : public Network {
public:
    DUnet(int channels, int features) {
        const auto addLayer = [&](const std::string& name, int inputs, int outputs, bool hasBias) {
            layers_.push_back(add(*this, name,
                                  std::make_shared<SpectralConv3x3>(
                                      inputs, outputs, outputs > inputs ? 2 : 1, hasBias)));
        };
        first_ = register_module("in_to_dim", conv3x3(channels, features));
        int width = features;
        for (int level = 1; level <= kLevels; ++level, width *= 2)
            addLayer(c10::str("e_x", level, ".0"), width, 2 * width, true);
        for (int level = 1; level <= kLevels; ++level, width /= 2) {
            samplers_.push_back(
                add(*this, c10::str("up", level, ".0"), std::make_shared<DySample>(width, 2, 4)));
            addLayer(c10::str("up", level, ".1"), width, width / 2, true);
        }
        for (const char* name : {"end_conv.0", "end_conv.2"})
            addLayer(name, features, features, false);
        last_ = add(*this, "end_conv.4", conv3x3(features, 1));
    }

    Tensor forward(const Tensor& input) override {
        auto layer = layers_.begin();
        Tensors skips;
        Tensor features = first_(input);
        while (skips.size() < kLevels) {
            skips.push_back(features);
            features = torch::mish((*layer++)->forward(features));
        }
        for (const auto& sampler : samplers_) {
            features = (*layer++)->forward(sampler->forward(features)) + skips.back();
            skips.pop_back();
        }
        while (layer != layers_.end()) features = torch::mish((*layer++)->forward(features));
        return last_(features).to(last_->weight.scalar_type());
    }

    void randomise(const torch::Generator& random) override {
        initialiseAsPyTorch(*this, random);
        for (const auto& layer : layers_) layer->randomise(random);
        for (const auto& sampler : samplers_) sampler->calm(random);
    }

private:
    static constexpr int kLevels = 3;

    nn::Conv2d first_ = nullptr;
    std::vector<std::shared_ptr<SpectralConv3x3>> layers_;  ///< In the order of their use.
    std::vector<std::shared_ptr<DySample>> samplers_;
    nn::Conv2d last_ = nullptr;
};

}  // namespace

std::shared_ptr<Network> makeDUnet(int channels, int features) {
    return std::make_shared<DUnet>(channels, features);
}

}  // namespace sharpbox::sr
