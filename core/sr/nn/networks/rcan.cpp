#include "core/compute/any_size.h"
#include "core/compute/channel_gates.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

/// A residual channel attention block.
class Rcab : public nn::Module {
public:
    Rcab(int features, int squeezed, double resScale) : resScale_(resScale) {
        nn::Module& layers = section(*this, "rcab");
        first_ = layers.register_module("0", conv3x3(features, features));
        second_ = layers.register_module("2", conv3x3(features, features));
        nn::Module& attention = section(section(layers, "3"), "attention");
        squeeze_ = attention.register_module("1", nn::Conv2d(features, squeezed, 1));
        excite_ = attention.register_module("3", nn::Conv2d(squeezed, features, 1));
    }

    Tensor forward(const Tensor& input) {
        const Tensor residual = convolved(second_, convolved(first_, input, {Activation::Relu}));
        const Tensor pooled = globalAveragePool(residual);
        const Tensor gates = excite_(squeeze_(pooled).relu()).sigmoid();
        return input.add(gated(residual, gates), resScale_);
    }

private:
    double resScale_;
    nn::Conv2d first_ = nullptr;
    nn::Conv2d second_ = nullptr;
    nn::Conv2d squeeze_ = nullptr;
    nn::Conv2d excite_ = nullptr;
};

class ResidualGroup : public nn::Module {
public:
    explicit ResidualGroup(const Architecture& settings) {
        const int features = settings.integer("num_feat");
        const int squeezed = std::max(1, features / settings.integer("squeeze_factor"));
        nn::Module& list = section(*this, "residual_group");
        for (int i = 0; i < settings.integer("num_block"); ++i) {
            blocks_.push_back(list.register_module(
                std::to_string(i),
                std::make_shared<Rcab>(features, squeezed, settings.real("res_scale"))));
        }
        last_ = register_module("conv", conv3x3(features, features));
    }

    Tensor forward(const Tensor& input) {
        Tensor features = input;
        for (const auto& block : blocks_) features = block->forward(features);
        return convolved(last_, features, {Activation::Sum, input});
    }

private:
    std::vector<std::shared_ptr<Rcab>> blocks_;
    nn::Conv2d last_ = nullptr;
};

/// The residual channel attention network (Zhang et al. 2018), under BasicSR's names.
class Rcan : public Network {
public:
    explicit Rcan(const Architecture& settings)
        : scale_(settings.scale()),
          fold_(settings.traits().inputMultiple),
          range_(settings.real("img_range")),
          mean_(settings.reals("rgb_mean")) {
        const int features = settings.integer("num_feat");
        first_ =
            register_module("conv_first", conv3x3(settings.channels() * fold_ * fold_, features));
        nn::Module& body = section(*this, "body");
        for (int i = 0; i < settings.integer("num_group"); ++i) {
            groups_.push_back(
                body.register_module(std::to_string(i), std::make_shared<ResidualGroup>(settings)));
        }
        afterBody_ = register_module("conv_after_body", conv3x3(features, features));
        upsampler_ = register_module(
            "upsample", std::make_shared<PixelShuffleUpsampler>(features, scale_ * fold_));
        last_ = register_module("conv_last", conv3x3(features, settings.channels()));
    }

    Tensor forward(const Tensor& input) override {
        const Tensor mean = meanColour(mean_, input);
        const Tensor padded = (padToMultiple(input, fold_, Edge::Mirror) - mean) * range_;
        const Tensor features =
            convolved(first_, fold_ > 1 ? torch::pixel_unshuffle(padded, fold_) : padded);
        Tensor deep = features;
        for (const auto& group : groups_) {
            deep = stage(deep, group->parameters(),
                         [group](const Tensor& entering) { return group->forward(entering); });
        }
        const Tensor output =
            convolved(last_, upsampler_->forward(convolved(afterBody_, deep) + features)) / range_ +
            mean;
        return fold_ > 1 ? cropLike(output, input, scale_) : output;
    }

    void randomise(const torch::Generator& random) override { initialiseAsPyTorch(*this, random); }

private:
    int scale_;
    int fold_;
    double range_;
    std::vector<double> mean_;
    nn::Conv2d first_ = nullptr;
    std::vector<std::shared_ptr<ResidualGroup>> groups_;
    nn::Conv2d afterBody_ = nullptr;
    std::shared_ptr<PixelShuffleUpsampler> upsampler_;
    nn::Conv2d last_ = nullptr;
};

}  // namespace

std::shared_ptr<Network> makeRcan(const Architecture& architecture) {
    return std::make_shared<Rcan>(architecture);
}

}  // namespace sharpbox::sr
