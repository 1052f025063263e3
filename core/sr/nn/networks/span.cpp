#include "core/compute/channels.h"
#include "core/compute/modes.h"
#include "core/compute/precision.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// A 3x3 convolution, which SPAN trains as three in a row beside a 1x1. All four are linear, so
/// they are folded before each pass, and the gradient flows back through the fold.
class Conv3xc : public nn::Module, public Foldable, public HasDerivedTensors {
public:
    Conv3xc(int inputs, int outputs, bool hasBranches) {
        if (!hasBranches) {
            plain_ = register_module("eval_conv", conv3x3(inputs, outputs));
            return;
        }
        skip_ = register_module("sk", conv(inputs, outputs, 1));
        widen_ = add(*this, "conv.0", conv(inputs, 2 * inputs, 1));
        middle_ = add(*this, "conv.1", conv3x3(2 * inputs, 2 * outputs));
        narrow_ = add(*this, "conv.2", conv(2 * outputs, outputs, 1));
    }

    Tensor forward(const Tensor& input, const Epilogue& epilogue = {}) const {
        const auto [kernels, bias] = kept_.first.defined() ? kept_ : folded();
        return convolve(input, kernels, bias, epilogue);
    }

    void fold() override { kept_ = folded(); }
    void unfold() override { kept_ = {}; }

    NamedTensors derivedTensors() const override {
        if (plain_) return {};
        const auto [kernels, bias] = folded();
        return {{"eval_conv.weight", kernels}, {"eval_conv.bias", bias}};
    }

private:
    std::pair<Tensor, Tensor> folded() const {
        if (plain_) return {plain_->weight, plain_->bias};
        const Autocast exactly(skip_->weight.device(), torch::kFloat32);
        const Tensor out = narrow_->weight.flatten(1);
        // As [outputs][3][3][inputs], which is how kernels lie in memory.
        const Tensor tail =
            out.mm(asTokens(middle_->weight).flatten(1)).view({out.size(0), 3, 3, -1});
        const Tensor kernels = tail.matmul(widen_->weight.flatten(1)) +
                               torch::constant_pad_nd(asTokens(skip_->weight), {0, 0, 1, 1, 1, 1});
        return {asMaps(kernels), tail.sum({1, 2}).mv(widen_->bias) + out.mv(middle_->bias) +
                                     narrow_->bias + skip_->bias};
    }

    nn::Conv2d plain_ = nullptr;
    nn::Conv2d skip_ = nullptr;
    nn::Conv2d widen_ = nullptr;
    nn::Conv2d middle_ = nullptr;
    nn::Conv2d narrow_ = nullptr;
    std::pair<Tensor, Tensor> kept_;
};

/// The swift parameter-free attention block.
class Spab : public nn::Module {
public:
    Spab(int inputs, int features, bool hasBranches) : attends_(inputs == features) {
        for (const char* name : {"c1_r", "c2_r", "c3_r"}) {
            units_.push_back(
                register_module(name, std::make_shared<Conv3xc>(units_.empty() ? inputs : features,
                                                                features, hasBranches)));
        }
    }

    Tensor begin(const Tensor& input) const {
        return units_[0]->forward(input, {Activation::Silu});
    }

    Tensor finish(const Tensor& input, const Tensor& begun) const {
        return units_[2]->forward(units_[1]->forward(begun, {Activation::Silu}),
                                  attends_ ? Epilogue{Activation::SpanGate, input} : Epilogue());
    }

private:
    bool attends_;
    std::vector<std::shared_ptr<Conv3xc>> units_;
};

class SpanBase : public Network {
public:
    void randomise(const torch::Generator& random) override { initialiseAsPyTorch(*this, random); }

protected:
    void addBlock(int inputs, int features, bool hasBranches) {
        blocks_.push_back(register_module(c10::str("block_", blocks_.size() + 1),
                                          std::make_shared<Spab>(inputs, features, hasBranches)));
    }

    /// Through the blocks from `first` up to `end`.
    Tensor through(size_t first, size_t end, Tensor features) const {
        for (size_t i = first; i < end; ++i) {
            features = stage(features, blocks_[i]->parameters(),
                             [block = blocks_[i]](const Tensor& entering) {
                                 return block->finish(entering, block->begin(entering));
                             });
        }
        return features;
    }

    const std::vector<std::shared_ptr<Spab>>& blocks() const { return blocks_; }

private:
    std::vector<std::shared_ptr<Spab>> blocks_;
};

/// The swift parameter-free attention network (Wan et al. 2024).
class Span : public SpanBase, public HasDerivedTensors {
public:
    explicit Span(const Architecture& settings)
        : scale_(settings.scale()),
          normalises_(settings.flag("norm")),
          range_(settings.real("img_range")),
          mean_(settings.reals("rgb_mean")) {
        const int features = settings.integer("feature_channels");
        first_ = register_module("conv_1",
                                 std::make_shared<Conv3xc>(settings.channels(), features, true));
        for (int i = 0; i < settings.integer("num_blocks"); ++i) addBlock(features, features, true);
        join_ = register_module("conv_cat", conv(4 * features, features, 1));
        afterBlocks_ =
            register_module("conv_2", std::make_shared<Conv3xc>(features, features, true));
        last_ = add(*this, "upsampler.0", conv3x3(features, settings.channels() * scale_ * scale_));
    }

    Tensor forward(const Tensor& input) override {
        const Tensor joined = convolved(join_, stagesOf(input));
        return pixelShuffle(convolved(last_, joined), scale_);
    }

    NamedTensors derivedTensors() const override {
        return normalises_ ? NamedTensors() : NamedTensors{{"no_norm", torch::zeros(1)}};
    }

private:
    /// Four of them, side by side.
    Tensor stagesOf(const Tensor& input) const {
        // The authors never undo this.
        const Tensor shallow =
            first_->forward(normalises_ ? (input - meanColour(mean_, input)) * range_ : input);
        const size_t others = blocks().size() - 1;
        const Tensor early = through(0, std::min<size_t>(1, others), shallow);
        Tensor deep = through(1, others, early);
        const Tensor begun = blocks().back()->begin(deep);
        deep = blocks().back()->finish(deep, begun);
        return concatenated(
            {shallow, afterBlocks_->forward(deep), others > 0 ? early : deep, begun});
    }

    int scale_;
    bool normalises_;
    double range_;
    std::vector<double> mean_;
    std::shared_ptr<Conv3xc> first_;
    nn::Conv2d join_ = nullptr;
    std::shared_ptr<Conv3xc> afterBlocks_;
    nn::Conv2d last_ = nullptr;
};

/// SPAN-F, from NTIRE 2025's challenge on efficient super-resolution.
class SpanF : public SpanBase {
public:
    explicit SpanF(const Architecture& settings) : scale_(settings.scale()) {
        const int channels = settings.channels();
        const int features = settings.integer("feature_channels");
        const int outputs = channels * scale_ * scale_;
        nearest_ = register_module(
            "conv_near",
            nn::Conv2d(
                nn::Conv2dOptions(channels, outputs, 3).padding(1).groups(channels).bias(false)));
        for (int i = 0; i < 5; ++i) addBlock(i == 0 ? channels : features, features, false);
        join_ = register_module("conv_cat", conv(outputs + 2 * features, features, 1));
        last_ = register_module("conv_2", std::make_shared<Conv3xc>(features, outputs, false));
    }

    Tensor forward(const Tensor& input) override {
        const Tensor early = through(0, 1, input);
        const Tensor joined =
            concatenated({nearest_(input), through(1, blocks().size(), early), early});
        return pixelShuffle(last_->forward(convolved(join_, joined)), scale_);
    }

private:
    int scale_;
    nn::Conv2d nearest_ = nullptr;
    nn::Conv2d join_ = nullptr;
    std::shared_ptr<Conv3xc> last_;
};

}  // namespace

std::shared_ptr<Network> makeSpan(const Architecture& architecture) {
    return std::make_shared<Span>(architecture);
}

std::shared_ptr<Network> makeSpanF(const Architecture& architecture) {
    return std::make_shared<SpanF>(architecture);
}

}  // namespace sharpbox::sr
