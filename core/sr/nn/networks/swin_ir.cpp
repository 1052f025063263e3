// SwinIR (Liang et al. 2021).

#include "core/sr/nn/networks/attention.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/transformer_frame.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

Window windowOf(const Architecture& settings) {
    return {settings.integer("window_size"), settings.integer("window_size")};
}

class WindowAttention : public TokenLayer, public HasDerivedTensors {
public:
    WindowAttention(const Architecture& settings, int heads, bool isShifted)
        : window_(windowOf(settings)), isShifted_(isShifted) {
        const int features = settings.integer("embed_dim");
        const std::int64_t offsets = 2 * window_.rows - 1;
        table_ = register_parameter("relative_position_bias_table",
                                    torch::zeros({offsets * offsets, heads}));
        qkv_ = register_module("qkv", linear(features, 3 * features, settings.flag("qkv_bias")));
        last_ = register_module("proj", linear(features, features));
    }

    Tensor forward(const Tensor& tokens) override {
        return projected(
            last_, windowAttention(projected(qkv_, tokens),
                                   {{window_, relativePositionBias(table_, window_)}}, isShifted_));
    }

    NamedTensors derivedTensors() const override {
        return {{"relative_position_index", relativePositionIndex(window_, torch::kCPU)}};
    }

private:
    Window window_;

    bool isShifted_;
    Tensor table_;
    nn::Linear qkv_ = nullptr;
    nn::Linear last_ = nullptr;
};

class Mlp : public TokenLayer {
public:
    Mlp(int features, int hidden)
        : first_(register_module("fc1", linear(features, hidden))),
          last_(register_module("fc2", linear(hidden, features))) {}

    Tensor forward(const Tensor& tokens) override {
        return projected(last_, projected(first_, tokens, Activation::Gelu));
    }

private:
    nn::Linear first_;
    nn::Linear last_;
};

class SwinBlock : public TransformerBlock, public HasDerivedTensors {
public:
    SwinBlock(const Architecture& settings, int group, int index)
        : window_(windowOf(settings)),
          maskSide_(index % 2 == 1 ? settings.integer("img_size") : 0) {
        const int features = settings.integer("embed_dim");
        const int heads = settings.integers("num_heads")[group];
        branches = {{register_module("norm1", layerNorm(features)),
                     register_module("attn", std::make_shared<WindowAttention>(settings, heads,
                                                                               maskSide_ > 0))},
                    {register_module("norm2", layerNorm(features)),
                     register_module(
                         "mlp", std::make_shared<Mlp>(features, widened(settings, "mlp_ratio")))}};
    }

    NamedTensors derivedTensors() const override {
        if (maskSide_ == 0) return {};
        return {{"attn_mask", shiftMask(torch::zeros({1, maskSide_, maskSide_, 1}), window_)}};
    }

private:
    Window window_;
    int maskSide_;  ///< 0 unless its windows are shifted.
};

}  // namespace

std::shared_ptr<Network> makeSwinIr(const Architecture& architecture) {
    return makeTransformer(
        architecture, {"patch_embed.norm", "residual_group.blocks", architecture.integers("depths"),
                       architecture.integer("window_size"), [&](int group, int index) {
                           return std::make_shared<SwinBlock>(architecture, group, index);
                       }});
}

}  // namespace sharpbox::sr
