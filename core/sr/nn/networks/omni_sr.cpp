// Omni-SR (Wang et al. 2023). A block attends between pixels and then between channels, first
// within windows, and then on a grid over the whole image.

#include "core/compute/any_size.h"
#include "core/sr/nn/networks/attention.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;
using Function = std::function<Tensor(const Tensor&)>;

constexpr int kHeads = 4;

/// Applies `attend` to the windows of `tokens`, or to the sequences that have one pixel of each.
Tensor inSequences(const Tensor& tokens, Window window, bool isAcrossWindows,
                   const Function& attend) {
    const auto swapped = [&](const Tensor& sequences) {
        if (!isAcrossWindows) return sequences;
        const std::int64_t count = sequences.size(0) / tokens.size(0);
        return sequences.reshape({-1, count, sequences.size(1), sequences.size(2)})
            .transpose(1, 2)
            .reshape({-1, count, sequences.size(2)});
    };
    return mergeWindows(swapped(attend(swapped(partitionWindows(tokens, window)))), window, tokens);
}

// Each of these registers its layers in `owner`, and returns what it adds to NCHW maps.

Function addMbConv(nn::Module& owner, int features) {
    auto first = add(owner, "fn.0", conv(features, features, 1));
    auto local = add(owner, "fn.2", depthwise3x3(features));
    auto squeeze = add(owner, "fn.4.gate.1", linear(features, features / 4, false));
    auto excite = add(owner, "fn.4.gate.3", linear(features / 4, features, false));
    auto last = add(owner, "fn.5", conv(features, features, 1));
    return [=](const Tensor& input) mutable {
        const Tensor maps =
            convolved(local, convolved(first, input, {Activation::Gelu}), {Activation::Gelu});
        const Tensor pooled = asTokens(torch::adaptive_avg_pool2d(maps, {1, 1}));
        return convolved(last, maps * asMaps(excite(torch::silu(squeeze(pooled))).sigmoid()));
    };
}

Function addSpatialAttention(nn::Module& owner, const Architecture& settings, bool isOnGrid) {
    const int features = settings.integer("num_feat");
    const std::int64_t side = settings.integer("window_size");
    auto norm = add(owner, "norm", layerNorm(features));
    auto qkv = add(owner, "fn.to_qkv", linear(features, 3 * features, false));
    auto last = add(owner, "fn.to_out.0", linear(features, features, false));
    Tensor table;
    if (settings.flag("pe")) {
        table = section(owner, "fn.rel_pos_bias")
                    .register_parameter("weight",
                                        torch::zeros({(2 * side - 1) * (2 * side - 1), kHeads}));
    }
    return [=](const Tensor& input) mutable {
        const Tensor bias = table.defined() ? relativePositionBias(table, {side, side}) : table;
        const Window window =
            isOnGrid ? Window{input.size(2) / side, input.size(3) / side} : Window{side, side};
        return asMaps(projected(last, inSequences(projected(qkv, normed(norm, asTokens(input))),
                                                  window, isOnGrid, [&](const Tensor& sequences) {
                                                      return selfAttention(splitQkv(sequences),
                                                                           kHeads, bias);
                                                  })));
    };
}

Function addChannelAttention(nn::Module& owner, const Architecture& settings, bool isOnGrid) {
    const int features = settings.integer("num_feat");
    const std::int64_t side = settings.integer("window_size");
    auto norm = add(owner, "norm", layerNorm(features, 1e-6));
    const Tensor temperature =
        section(owner, "fn").register_parameter("temperature", torch::ones({kHeads, 1, 1}));
    auto qkv = add(owner, "fn.qkv", conv(features, 3 * features, 1, false));
    auto local = add(owner, "fn.qkv_dwconv", depthwise3x3(3 * features, false));
    auto last = add(owner, "fn.project_out", conv(features, features, 1, false));
    return [=](const Tensor& input) mutable {
        const Tensor tokens =
            asTokens(convolved(local, convolved(qkv, asMaps(normed(norm, asTokens(input))))));
        return convolved(
            last, asMaps(inSequences(tokens, {side, side}, isOnGrid, [&](const Tensor& sequences) {
                return channelAttention(splitQkv(sequences), temperature);
            })));
    };
}

Function addGatedFeedForward(nn::Module& owner, int features) {
    auto norm = add(owner, "norm", layerNorm(features, 1e-6));
    auto first = add(owner, "fn.project_in", conv(features, 2 * features, 1, false));
    auto local = add(owner, "fn.dwconv", depthwise3x3(2 * features, false));
    auto last = add(owner, "fn.project_out", conv(features, features, 1, false));
    return [=](const Tensor& input) mutable {
        const Tensor hidden =
            convolved(local, convolved(first, asMaps(normed(norm, asTokens(input)))));
        return convolved(last, activated(hidden.narrow(1, 0, features), {Activation::Gelu}) *
                                   hidden.narrow(1, features, features));
    };
}

/// Enhanced spatial attention. It returns the gates.
Function addEsa(nn::Module& owner, int features) {
    const int width = std::max(features / 4, 16);
    auto first = add(owner, "conv1", conv(features, width, 1));
    auto fine = add(owner, "conv_f", conv(width, width, 1));
    auto shrink = add(owner, "conv2", nn::Conv2d(nn::Conv2dOptions(width, width, 3).stride(2)));
    auto coarse = add(owner, "conv3", conv3x3(width, width));
    auto last = add(owner, "conv4", conv(width, features, 1));
    return [=](const Tensor& input) mutable {
        const Tensor maps = first(input);
        const Tensor pooled = coarse(torch::max_pool2d(shrink(maps), 7, 3));
        return last(upsampleBilinear(pooled, input.sizes().slice(2)) + fine(maps)).sigmoid();
    };
}

/// An omni-scale aggregation group.
class Osag : public nn::Module {
public:
    explicit Osag(const Architecture& settings) {
        const int features = settings.integer("num_feat");
        const int blocks = settings.integer("block_num");
        for (int block = 0; block < blocks; ++block) {
            // The authors' reshapes take the numbers that are left out.
            const auto layer = [&](int number) -> nn::Module& {
                return section(*this, c10::str("residual_layer.", block, ".layer.", number));
            };
            residuals_.push_back(addMbConv(layer(0), features));
            for (const int first : {2, 8}) {
                residuals_.push_back(addSpatialAttention(layer(first), settings, first == 8));
                residuals_.push_back(addGatedFeedForward(layer(first + 2), features));
                residuals_.push_back(addChannelAttention(layer(first + 3), settings, first == 8));
                residuals_.push_back(addGatedFeedForward(layer(first + 4), features));
            }
        }
        last_ = add(*this, c10::str("residual_layer.", blocks),
                    conv(features, features, 1, settings.flag("bias")));
        esa_ = addEsa(section(*this, "esa"), features);
    }

    Tensor forward(const Tensor& input) {
        Tensor maps = input;
        for (const Function& residual : residuals_) maps = maps + residual(maps);
        maps = last_(maps) + input;
        return maps * esa_(maps);
    }

private:
    std::vector<Function> residuals_;
    nn::Conv2d last_ = nullptr;
    Function esa_;
};

class OmniSr : public Network {
public:
    explicit OmniSr(const Architecture& settings)
        : scale_(settings.scale()), window_(settings.integer("window_size")) {
        const int features = settings.integer("num_feat");
        const bool hasBias = settings.flag("bias");
        for (int i = 0; i < settings.integer("res_num"); ++i)
            groups_.push_back(
                add(*this, c10::str("residual_layer.", i), std::make_shared<Osag>(settings)));
        first_ = register_module("input", conv(settings.channels(), features, 3, hasBias));
        afterBody_ = register_module("output", conv(features, features, 3, hasBias));
        last_ =
            add(*this, "up.0", conv(features, settings.channels() * scale_ * scale_, 3, hasBias));
    }

    Tensor forward(const Tensor& input) override {
        const Tensor shallow = first_(padToMultiple(input, window_, Edge::Zeros));
        Tensor deep = shallow;
        for (const auto& group : groups_) {
            deep = stage(deep, group->parameters(),
                         [group](const Tensor& entering) { return group->forward(entering); });
        }
        const Tensor output =
            pixelShuffle(convolved(last_, convolved(afterBody_, deep) + shallow), scale_);
        return cropLike(output, input, scale_);
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        initialiseAsPyTorch(*this, random);
        for (const auto& [name, weight] : named_parameters().pairs()) {
            if (name.ends_with("rel_pos_bias.weight")) weight.normal_(0, 1, random);
        }
    }

private:
    int scale_;
    int window_;
    std::vector<std::shared_ptr<Osag>> groups_;
    nn::Conv2d first_ = nullptr;
    nn::Conv2d afterBody_ = nullptr;
    nn::Conv2d last_ = nullptr;
};

}  // namespace

std::shared_ptr<Network> makeOmniSr(const Architecture& architecture) {
    return std::make_shared<OmniSr>(architecture);
}

}  // namespace sharpbox::sr
