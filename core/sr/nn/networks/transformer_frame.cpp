#include "core/sr/nn/networks/transformer_frame.h"

#include <numeric>

#include "core/compute/any_size.h"
#include "core/compute/modes.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;
using Function = std::function<Tensor(const Tensor&)>;

Function convolving(const nn::Conv2d& layer) {
    return [layer](const Tensor& maps) { return convolved(layer, maps); };
}

/// The convolution that ends a group, or the three that stand for it.
Function addEnding(nn::Module& owner, const std::string& name, const Architecture& settings) {
    const int features = settings.integer("embed_dim");
    if (settings.text("resi_connection") == "1conv")
        return convolving(add(owner, name, conv3x3(features, features)));
    const nn::Conv2d first = add(owner, name + ".0", conv3x3(features, features / 4));
    const nn::Conv2d middle = add(owner, name + ".2", conv(features / 4, features / 4, 1));
    const nn::Conv2d last = add(owner, name + ".4", conv3x3(features / 4, features));
    return [=](const Tensor& maps) {
        return convolved(
            last, convolved(middle, convolved(first, maps, leakyReluOf(0.2)), leakyReluOf(0.2)));
    };
}

Function addUpsampler(nn::Module& owner, const Architecture& settings) {
    constexpr int kWidth = 64;
    const std::string kind = settings.text("upsampler");
    const int features = settings.integer("embed_dim");
    const int scale = settings.scale();
    const int channels = settings.channels();
    if (kind.empty()) return convolving(add(owner, "conv_last", conv3x3(features, channels)));
    if (kind == "pixelshuffledirect") {
        return
            [scale, only = add(owner, "upsample.0", conv3x3(features, channels * scale * scale))](
                const Tensor& maps) { return pixelShuffle(convolved(only, maps), scale); };
    }
    const nn::Conv2d first = add(owner, "conv_before_upsample.0", conv3x3(features, kWidth));
    Function enlarge;
    if (kind == "pixelshuffle") {
        enlarge = std::bind_front(
            &PixelShuffleUpsampler::forward,
            add(owner, "upsample", std::make_shared<PixelShuffleUpsampler>(kWidth, scale)));
    } else {
        std::vector<nn::Conv2d> ups;
        for (int reached = 1; reached < scale; reached *= 2)
            ups.push_back(add(owner, c10::str("conv_up", ups.size() + 1), conv3x3(kWidth, kWidth)));
        enlarge = [ups, large = add(owner, "conv_hr", conv3x3(kWidth, kWidth))](Tensor maps) {
            for (const nn::Conv2d& up : ups)
                maps = convolved(up, upsampleNearest(maps, 2), leakyReluOf(0.2));
            return convolved(large, maps, leakyReluOf(0.2));
        };
    }
    return [first, enlarge,
            last = add(owner, "conv_last", conv3x3(kWidth, channels))](const Tensor& maps) {
        return convolved(last, enlarge(convolved(first, maps, leakyReluOf(0.01))));
    };
}

class Transformer : public Network {
public:
    Transformer(const Architecture& settings, const FramePlan& plan)
        : scale_(settings.scale()),
          multiple_(plan.inputMultiple),
          addsInput_(settings.text("upsampler").empty()),
          range_(settings.real("img_range")),
          mean_(settings.channels() == 3 ? settings.reals("rgb_mean") : std::vector{0.0}) {
        const int features = settings.integer("embed_dim");
        first_ = register_module("conv_first", conv3x3(settings.channels(), features));
        firstNorm_ = add(*this, plan.firstNorm, layerNorm(features));
        const int blocks = std::accumulate(plan.depths.begin(), plan.depths.end(), 0);
        int before = 0;
        for (int number = 0; number < std::ssize(plan.depths); ++number) {
            nn::Module& owner = section(*this, c10::str("layers.", number));
            Group& group = groups_.emplace_back();
            for (int index = 0; index < plan.depths[number]; ++index, ++before) {
                const double dropRate =
                    settings.real("drop_path_rate") * before / std::max(1, blocks - 1);
                const auto block =
                    add(owner, c10::str(plan.blockList, ".", index), plan.makeBlock(number, index));
                for (const Branch& branch : block->branches)
                    group.branches.emplace_back(branch, dropRate);
            }
            group.ending = addEnding(owner, "conv", settings);
        }
        lastNorm_ = register_module("norm", layerNorm(features));
        afterBody_ = addEnding(*this, "conv_after_body", settings);
        upsampler_ = addUpsampler(*this, settings);
    }

    Tensor forward(const Tensor& input) override {
        const Tensor mean = meanColour(mean_, input);
        const Tensor centred = (padToMultiple(input, multiple_, Edge::Mirror) - mean) * range_;
        const Tensor shallow = convolved(first_, centred);
        Tensor tokens = normed(firstNorm_, asTokens(shallow));
        for (const Group& group : groups_) {
            Tensor deep = tokens;
            for (const auto& [branch, dropRate] : group.branches)
                deep = deep + dropPath(through(branch, deep), dropRate, is_training());
            tokens = tokens + asTokens(group.ending(asMaps(deep)));
        }
        Tensor output = upsampler_(afterBody_(asMaps(normed(lastNorm_, tokens))) + shallow);
        output = (addsInput_ ? output + centred : output) / range_ + mean;
        return multiple_ > 1 ? cropLike(output, input, scale_) : output;
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        initialiseAsPyTorch(*this, random);
        // The linear layers and the tables of position biases.
        for (const Tensor& weight : parameters()) {
            if (weight.dim() == 2) weight.normal_(0, 0.02, random);
        }
        for (const auto& module : modules(false)) {
            const auto* layer = module->as<nn::Linear>();
            if (layer != nullptr && layer->bias.defined()) layer->bias.zero_();
        }
    }

private:
    struct Group {
        std::vector<std::pair<Branch, double>> branches;  ///< Each with its drop-path rate.
        Function ending;
    };

    Tensor through(const Branch& branch, const Tensor& tokens) const {
        Tensors weights = branch.layer->parameters();
        weights.insert(weights.end(), {branch.norm->weight, branch.norm->bias});
        return stage(tokens, weights, [branch](const Tensor& entering) {
            return branch.layer->forward(normed(branch.norm, entering));
        });
    }

    int scale_;
    int multiple_;
    bool addsInput_;
    double range_;
    std::vector<double> mean_;
    nn::Conv2d first_ = nullptr;
    nn::LayerNorm firstNorm_ = nullptr;
    std::vector<Group> groups_;
    nn::LayerNorm lastNorm_ = nullptr;
    Function afterBody_;
    Function upsampler_;
};

}  // namespace

std::shared_ptr<Network> makeTransformer(const Architecture& settings, const FramePlan& plan) {
    return std::make_shared<Transformer>(settings, plan);
}

}  // namespace sharpbox::sr
