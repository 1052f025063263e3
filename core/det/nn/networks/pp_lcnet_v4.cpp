#include "core/det/models/pp_lcnet_v4.h"

#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {
namespace {

using std::make_shared;
using torch::Tensor;

/// A depthwise convolution that trains as a 3x3, a 1x1 and a shortcut.
class RepDwConv : public Layer {
public:
    explicit RepDwConv(int channels) {
        const MergedConv::Branch wide = add<Block>("conv")->addBranch(depthwise(channels, 3));
        const MergedConv::Branch narrow{add<Conv>("conv1", depthwise(channels, 1)), nullptr};
        conv_ = merge({{}, narrow, wide}, add<BatchNorm>("bn", channels));
    }
    Tensor forward(const Tensor& input) override { return conv_->forward(input); }

private:
    std::shared_ptr<MergedConv> conv_;
};

/// Mixes places, then channels. One that changes the width also halves the size.
class MixerBlock : public Layer {
public:
    MixerBlock(int inputs, int outputs, bool hasSe)
        : places_(add<Chain>("token_mixer")),

          isResidual_(inputs == outputs) {
        if (isResidual_) {
            places_->append("rep_dw", make_shared<RepDwConv>(inputs));
        } else {
            places_->append("dw_conv",
                            make_shared<ConvNorm>(depthwise(inputs, 3, 2), Activation::None));
        }
        if (hasSe) places_->append("se", make_shared<SqueezeExcite>(inputs, 1.0 / 6));
        const auto channels = add<Block>("channel_mixer");
        expand_ =
            channels->add<ConvNorm>("expand", ConvShape{inputs, 2 * inputs}, Activation::Gelu);
        compress_ =
            channels->add<ConvNorm>("compress", ConvShape{2 * inputs, outputs}, Activation::None);
        if (isResidual_) compress_->startAtZero();
    }

    Tensor forward(const Tensor& input) override {
        const Tensor mixed = places_->forward(input);
        const Tensor wide = expand_->forward(mixed);
        return isResidual_ ? compress_->onto(mixed, wide) : compress_->forward(wide);
    }

private:
    std::shared_ptr<Chain> places_;
    std::shared_ptr<ConvNorm> expand_;
    std::shared_ptr<ConvNorm> compress_;
    bool isResidual_;
};

/// The backbone of PP-OCRv6.
class PpLcNetV4 : public Backbone {
public:
    explicit PpLcNetV4(const PpLcNetV4Size& size) {
        constexpr std::array kDepths = {2, 3, 5, 3};
        channels_ = size.widths;
        int inputs = channels_[0];
        addTo(0, "stem", make_shared<BranchedStem>(size.stemWidth, inputs));
        for (size_t level = 0; level < 4; ++level) {
            const auto stage = make_shared<Chain>();
            for (int i = 0; i < kDepths[level]; ++i) {
                const bool hasSe = level == 0 ? i == 0 : i % 2 == 1;
                stage->append(make_shared<MixerBlock>(inputs, channels_[level], hasSe));
                inputs = channels_[level];
            }
            addTo(level, c10::str("blocks_s", level + 1), stage);
        }
    }

    ParameterRule ruleFor(const std::string& name) const override {
        return {1, !name.starts_with("backbone.stem.") || name.find(".bn.") == std::string::npos};
    }
};

}  // namespace

std::shared_ptr<Backbone> makePpLcNetV4(const Part& settings) {
    return make_shared<PpLcNetV4>(kindNamed(kPpLcNetV4Sizes, settings.text("model_size")));
}

}  // namespace sharpbox::det
