#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// Real-ESRGAN's SRVGGNetCompact.
class CompactNet : public Network {
public:
    explicit CompactNet(const Architecture& settings)
        : scale_(settings.scale()),
          addsInput_(settings.flag("learn_residual")),
          leak_(settings.text("act_type") == "relu" ? 0 : 0.1) {
        const int features = settings.integer("num_feat");
        const int depth = settings.integer("num_conv");
        for (int i = 0; i <= depth; ++i) {
            layers_.push_back(add(*this, c10::str("body.", 2 * i),
                                  conv3x3(i == 0 ? settings.channels() : features, features)));
            if (settings.text("act_type") != "prelu") continue;
            slopes_.push_back(section(*this, c10::str("body.", 2 * i + 1))
                                  .register_parameter("weight", torch::zeros(features)));
        }
        last_ = add(*this, c10::str("body.", 2 * depth + 2),
                    conv3x3(features, settings.channels() * scale_ * scale_));
    }

    Tensor forward(const Tensor& input) override {
        constexpr size_t kLayersInAStage = 4;
        Tensor features = input;
        for (size_t first = 0; first < layers_.size(); first += kLayersInAStage) {
            const size_t end = std::min(first + kLayersInAStage, layers_.size());
            Tensors weights;
            for (size_t i = first; i < end; ++i) {
                weights.insert(weights.end(), {layers_[i]->weight, layers_[i]->bias});
                if (!slopes_.empty()) weights.push_back(slopes_[i]);
            }
            features = stage(features, weights, [this, first, end](const Tensor& entering) {
                return through(first, end, entering);
            });
        }
        return pixelShuffle(convolved(last_, features), scale_, addsInput_ ? input : Tensor());
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        initialiseAsPyTorch(*this, random);
        for (const Tensor& each : slopes_) each.fill_(0.25);
    }

    /// With PyTorch's start, each layer weakens the signal, and a short run is spent on restoring
    /// it.
    void startNearIdentity() override {
        const torch::NoGradGuard noGradients;
        for (const auto& layer : layers_) {
            if (&layer == &layers_.front()) {
                // Mid-grey gives 0.
                layer->bias.copy_(layer->weight.mul_(2.4).sum({1, 2, 3}) * -0.5);
                continue;
            }
            layer->weight.mul_(0.5).select(3, 1).select(2, 1).diagonal().add_(1);
            layer->bias.zero_();
        }
        for (const Tensor& each : slopes_) each.fill_(0.5);
        last_->weight.mul_(0.02);
        last_->bias.zero_();
    }

private:
    Tensor through(size_t first, size_t end, Tensor features) const {
        for (size_t i = first; i < end; ++i) {
            features = convolved(
                layers_[i], features,
                slopes_.empty() ? leakyReluOf(leak_) : Epilogue{Activation::Prelu, slopes_[i]});
        }
        return features;
    }

    int scale_;
    bool addsInput_;
    double leak_;
    std::vector<nn::Conv2d> layers_;
    Tensors slopes_;  ///< Empty unless the activation is PReLU.
    nn::Conv2d last_ = nullptr;
};

}  // namespace

std::shared_ptr<Network> makeCompactNet(const Architecture& architecture) {
    return std::make_shared<CompactNet>(architecture);
}

}  // namespace sharpbox::sr
