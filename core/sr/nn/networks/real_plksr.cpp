#include "core/compute/channels.h"
#include "core/compute/modes.h"
#include "core/sr/nn/networks/dysample.h"
#include "core/sr/nn/networks/generators.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// A partial large kernel block.
class PlkBlock : public nn::Module {
public:
    explicit PlkBlock(const Architecture& settings) {
        const int features = settings.integer("dim");
        // A ratio that was worked out from a file may be just under the true one.
        const auto part = static_cast<int>(features * settings.real("split_ratio") + 1e-6);
        if (settings.flag("layer_norm"))
            before_ = register_module("layer_norm", layerNorm(features, 1e-6));
        widen_ = add(*this, "channel_mixer.0", conv3x3(features, 2 * features));
        narrow_ = add(*this, "channel_mixer.2", conv3x3(2 * features, features));
        large_ = add(*this, "lk.conv", conv(part, part, settings.integer("kernel_size")));
        if (settings.flag("use_ea")) gate_ = add(*this, "attn.f.0", conv3x3(features, features));
        refine_ = register_module("refine", conv(features, features, 1));
        if (!before_)
            after_ =
                register_module("norm", nn::GroupNorm(settings.integer("norm_groups"), features));
    }

    Tensor forward(const Tensor& input) {
        const Tensor entering = before_ ? asMaps(normed(before_, asTokens(input))) : input;
        const Tensor mixed = convolved(narrow_, convolved(widen_, entering, {Activation::Mish}));
        const std::int64_t part = large_->weight.size(0);
        const Tensors parts = splitAlong(mixed, 1, {part, mixed.size(1) - part});
        Tensor features = convolved(large_, parts[0]);
        if (part < mixed.size(1)) features = concatenated({features, parts[1]});
        if (gate_) features = convolved(gate_, features, {Activation::SigmoidGate, features});
        return after_ ? after_(convolved(refine_, features)) + input
                      : convolved(refine_, features, {Activation::Sum, input});
    }

private:
    nn::LayerNorm before_ = nullptr;
    nn::Conv2d widen_ = nullptr;
    nn::Conv2d narrow_ = nullptr;
    nn::Conv2d large_ = nullptr;
    nn::Conv2d gate_ = nullptr;
    nn::Conv2d refine_ = nullptr;
    nn::GroupNorm after_ = nullptr;
};

/// PLKSR (Lee et al. 2024), as neosr changed it for real pictures.
class RealPlksr : public Network {
public:
    explicit RealPlksr(const Architecture& settings)
        : scale_(settings.scale()), dropout_(settings.real("dropout")) {
        const int channels = settings.channels();
        const int features = settings.integer("dim");
        const int count = settings.integer("n_blocks");
        const int outputs = channels * scale_ * scale_;
        first_ = add(*this, "feats.0", conv3x3(channels, features));
        for (int i = 1; i <= count; ++i)
            blocks_.push_back(
                add(*this, c10::str("feats.", i), std::make_shared<PlkBlock>(settings)));
        last_ = add(*this, c10::str("feats.", count + 2), conv3x3(features, outputs));
        if (settings.text("upsampler") == "dysample" && scale_ > 1) {
            sampler_ = register_module(
                "to_img", std::make_shared<DySample>(outputs, scale_,
                                                     scale_ % 2 == 0 ? 4 : channels, channels));
        }
    }

    Tensor forward(const Tensor& input) override {
        Tensor features = convolved(first_, input);
        for (const auto& block : blocks_) {
            features = stage(features, block->parameters(),
                             [block](const Tensor& entering) { return block->forward(entering); });
        }
        if (is_training() && dropout_ > 0) {
            features =
                features * StepChance::dropoutMask({features.size(0), features.size(1), 1, 1},
                                                   dropout_, features.device());
        }
        features = convolved(last_, features);
        if (!sampler_) return pixelShuffle(features, scale_, input);
        // That is each channel of the input many times in a row.
        return sampler_->forward(features +
                                 torch::pixel_unshuffle(upsampleNearest(input, scale_), scale_));
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        initialiseAsPyTorch(*this, random);
        for (const auto& [name, weight] : named_parameters().pairs()) {
            if (weight.dim() == 4 && name.starts_with("feats") &&
                !name.ends_with("channel_mixer.0.weight"))
                weight.normal_(0, 0.02, random);
        }
        if (sampler_) sampler_->calm(random);
    }

private:
    int scale_;
    double dropout_;
    nn::Conv2d first_ = nullptr;
    std::vector<std::shared_ptr<PlkBlock>> blocks_;
    nn::Conv2d last_ = nullptr;
    std::shared_ptr<DySample> sampler_;
};

}  // namespace

std::shared_ptr<Network> makeRealPlksr(const Architecture& architecture) {
    return std::make_shared<RealPlksr>(architecture);
}

}  // namespace sharpbox::sr
