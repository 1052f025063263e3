// The dual aggregation transformer (Chen et al. 2023). Its blocks attend in windows and across
// channels by turns, and each trades gates with a convolution beside it.

#include "core/compute/any_size.h"
#include "core/compute/batch_norm.h"
#include "core/compute/channel_gates.h"
#include "core/compute/channels.h"
#include "core/sr/nn/networks/attention.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/transformer_frame.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// A convolution, batch norm and GELU, under the numbers `first` and the next.
class NormedConv {
public:
    NormedConv() = default;
    NormedConv(nn::Module& owner, int first, const nn::Conv2d& layer)
        : layer_(owner.register_module(std::to_string(first), layer)),
          norm_(owner.register_module(std::to_string(first + 1),
                                      nn::BatchNorm2d(layer->weight.size(0)))) {}

    Tensor operator()(const Tensor& input) {
        const Tensor maps = convolved(layer_, input);
        // One pooled image has no statistics. That happens where memory has cut a batch.
        const bool measures = norm_->is_training() && maps.numel() > maps.size(1);
        const bool tracks = !measures || !isRecomputing();
        if (measures && tracks) norm_->num_batches_tracked.add_(1);
        const auto running = [&](const Tensor& each) {
            return !tracks ? Tensor() : measures ? each : each.clone();
        };
        return batchNormAlone(
            maps,
            {norm_->weight, norm_->bias, running(norm_->running_mean), running(norm_->running_var)},
            measures, {Activation::Gelu});
    }

private:
    nn::Conv2d layer_ = nullptr;
    nn::BatchNorm2d norm_ = nullptr;
};

/// The small network that gives a window's position biases, from their offsets.
class DynamicPositionBias : public nn::Module, public HasDerivedTensors {
public:
    DynamicPositionBias(Window shape, int width, int heads) : window(shape) {
        first_ = add(*this, "pos.pos_proj", linear(2, width));
        for (int i = 1; i <= 3; ++i) {
            norms_.push_back(add(*this, c10::str("pos.pos", i, ".0"), layerNorm(width)));
            layers_.push_back(
                add(*this, c10::str("pos.pos", i, ".2"), linear(width, i < 3 ? width : heads)));
        }
    }

    Tensor forward() {
        Tensor table = first_(offsets(first_->weight.options()));
        for (size_t i = 0; i < layers_.size(); ++i) table = layers_[i](norms_[i](table).relu());
        return relativePositionBias(table, window);
    }

    NamedTensors derivedTensors() const override {
        return {{"rpe_biases", offsets(torch::kFloat32)},
                {"relative_position_index", relativePositionIndex(window, torch::kCPU)}};
    }

    Window window;

private:
    Tensor offsets(const torch::TensorOptions& options) const {
        return torch::cartesian_prod({torch::arange(1 - window.rows, window.rows, options),
                                      torch::arange(1 - window.columns, window.columns, options)});
    }

    nn::Linear first_ = nullptr;
    std::vector<nn::LayerNorm> norms_;
    std::vector<nn::Linear> layers_;
};

class AdaptiveAttention : public TokenLayer, public HasDerivedTensors {
public:
    AdaptiveAttention(const Architecture& settings, int group, int index)
        : features_(settings.integer("embed_dim")),
          heads_(settings.integers("num_heads")[group]),
          maskSide_(index % 4 == (group % 2 == 0 ? 2 : 0) ? settings.integer("img_size") : 0) {
        if (index % 2 == 1)
            temperature_ = register_parameter("temperature", torch::ones({heads_, 1, 1}));
        qkv_ = register_module("qkv", linear(features_, 3 * features_, settings.flag("qkv_bias")));
        last_ = register_module("proj", linear(features_, features_));
        const std::vector<int> sides = settings.integers("split_size");
        for (int half = 0; half < 2 && index % 2 == 0; ++half) {
            halves_.push_back(
                add(*this, c10::str("attns.", half),
                    std::make_shared<DynamicPositionBias>(Window{sides[half], sides[1 - half]},
                                                          features_ / 32, heads_ / 2)));
        }
        local_ = {section(*this, "dwconv"), 0, depthwise3x3(features_)};
        squeezeChannels_ = {section(*this, "channel_interaction"), 1,
                            conv(features_, features_ / 8, 1)};
        channelGate_ = add(*this, "channel_interaction.4", conv(features_ / 8, features_, 1));
        squeezePixels_ = {section(*this, "spatial_interaction"), 0,
                          conv(features_, features_ / 16, 1)};
        pixelGate_ = add(*this, "spatial_interaction.3", conv(features_ / 16, 1, 1));
    }

    Tensor forward(const Tensor& tokens) override {
        const Tensor qkv = projected(qkv_, tokens);
        const Tensor local = local_(asMaps(splitQkv(qkv)[2].contiguous()));
        // Whichever of the two has mixed the channels gates the other's, and the other its pixels.
        const Tensor byChannel = halves_.empty() ? acrossChannels(qkv) : local;
        const Tensor byPixel = halves_.empty() ? local : inWindows(qkv);
        const Tensor channelGates =
            channelGate_(squeezeChannels_(globalAveragePool(byChannel))).sigmoid();
        const Tensor pixelGates = convolved(pixelGate_, squeezePixels_(byPixel)).sigmoid();
        // As tokens, since OpenCV 5.0 cannot run the exported product of the maps.
        return projected(last_, asTokens(byPixel) * asTokens(channelGates) +
                                    asTokens(byChannel) * asTokens(pixelGates));
    }

    NamedTensors derivedTensors() const override {
        if (maskSide_ == 0) return {};
        const Tensor image = torch::zeros({1, maskSide_, maskSide_, 1});
        return {{"attn_mask_0", shiftMask(image, halves_[0]->window)},
                {"attn_mask_1", shiftMask(image, halves_[1]->window)}};
    }

private:
    Tensor acrossChannels(const Tensor& qkv) const {
        const Tensor attended = channelAttention(splitQkv(qkv.flatten(1, 2)), temperature_);
        return asMaps(attended.reshape({-1, qkv.size(1), qkv.size(2), features_}).contiguous());
    }

    Tensor inWindows(const Tensor& qkv) const {
        const Window window = halves_[0]->window;
        const Tensor padded = asTokens(
            padToMultiple(asMaps(qkv), std::max(window.rows, window.columns), Edge::Zeros));
        std::vector<WindowHeads> parts;
        parts.reserve(halves_.size());
        for (const auto& half : halves_) parts.push_back({half->window, half->forward()});
        return cropLike(asMaps(windowAttention(padded, parts, maskSide_ > 0)), asMaps(qkv), 1);
    }

    int features_;
    int heads_;
    int maskSide_;  ///< 0 unless its windows are shifted.
    Tensor temperature_;
    nn::Linear qkv_ = nullptr;
    nn::Linear last_ = nullptr;
    /// One for each half of the features. None if it attends across channels.
    std::vector<std::shared_ptr<DynamicPositionBias>> halves_;
    NormedConv local_;
    NormedConv squeezeChannels_;
    nn::Conv2d channelGate_ = nullptr;
    NormedConv squeezePixels_;
    nn::Conv2d pixelGate_ = nullptr;
};

/// The spatial-gate feed-forward network.
class Sgfn : public TokenLayer {
public:
    Sgfn(int features, int half)
        : first_(register_module("fc1", linear(features, 2 * half))),
          norm_(add(*this, "sg.norm", layerNorm(half))),
          gate_(add(*this, "sg.conv", depthwise3x3(half))),
          last_(register_module("fc2", linear(half, features))) {}

    Tensor forward(const Tensor& tokens) override {
        const Tensor hidden = projected(first_, tokens, Activation::Gelu);
        const std::int64_t half = hidden.size(3) / 2;
        const Tensors halves = splitAlong(hidden, 3, {half, half});
        return projected(last_,
                         halves[0] * asTokens(convolved(gate_, asMaps(normed(norm_, halves[1])))));
    }

private:
    nn::Linear first_;
    nn::LayerNorm norm_;
    nn::Conv2d gate_;
    nn::Linear last_;
};

std::shared_ptr<TransformerBlock> makeBlock(const Architecture& settings, int group, int index) {
    const int features = settings.integer("embed_dim");
    auto block = std::make_shared<TransformerBlock>();
    block->branches.push_back(
        {add(*block, "norm1", layerNorm(features)),
         add(*block, "attn", std::make_shared<AdaptiveAttention>(settings, group, index))});
    const auto last = add(
        *block, "ffn", std::make_shared<Sgfn>(features, widened(settings, "expansion_factor") / 2));
    block->branches.push_back({add(*block, "norm2", layerNorm(features)), last});
    return block;
}

}  // namespace

std::shared_ptr<Network> makeDat(const Architecture& architecture) {
    return makeTransformer(architecture, {"before_RG.1", "blocks", architecture.integers("depth"),
                                          1, std::bind_front(makeBlock, architecture)});
}

}  // namespace sharpbox::sr
