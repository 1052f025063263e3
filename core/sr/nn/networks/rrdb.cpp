#include <bit>

#include "core/compute/any_size.h"
#include "core/sr/nn/networks/dense_block.h"
#include "core/sr/nn/networks/generators.h"
#include "core/sr/nn/networks/layers.h"

namespace sharpbox::sr {
namespace {

namespace nn = torch::nn;
using torch::Tensor;

class DenseBlock : public nn::Module {
public:
    DenseBlock(int features, int growth) {
        for (int i = 0; i < 5; ++i) {
            layers_.push_back(
                register_module(c10::str("conv", i + 1),
                                conv3x3(features + i * growth, i < 4 ? growth : features)));
        }
    }

    Tensor forward(const Tensor& input) {
        Tensors kernels;
        Tensors biases;
        for (const nn::Conv2d& layer : layers_) {
            kernels.push_back(layer->weight);
            biases.push_back(layer->bias);
        }
        return denseBlock(input, kernels, biases);
    }

private:
    std::vector<nn::Conv2d> layers_;
};

class Rrdb : public nn::Module {
public:
    Rrdb(int features, int growth) {
        for (const char* name : {"rdb1", "rdb2", "rdb3"}) {
            blocks_.push_back(
                register_module(name, std::make_shared<DenseBlock>(features, growth)));
        }
    }

    Tensor forward(const Tensor& input) {
        Tensor features = input;
        for (const auto& block : blocks_) features = block->forward(features);
        return input.add(features, 0.2);
    }

private:
    std::vector<std::shared_ptr<DenseBlock>> blocks_;
};

/// ESRGAN's network (Wang et al. 2018). It unshuffles `fold` x `fold` pixels into channels, and
/// then doubles the size `doublings` times.
class RrdbNet : public Network {
public:
    RrdbNet(int channels, int fold, int doublings, int features, int blocks, int growth)
        : fold_(fold),
          first_(register_module("conv_first", conv3x3(channels * fold * fold, features))),
          body_(register_module("body", nn::Sequential())),
          afterBody_(register_module("conv_body", conv3x3(features, features))) {
        for (int i = 0; i < blocks; ++i)
            body_->push_back(blocks_.emplace_back(std::make_shared<Rrdb>(features, growth)));
        for (int i = 1; i <= doublings; ++i)
            ups_.push_back(register_module(c10::str("conv_up", i), conv3x3(features, features)));
        large_ = register_module("conv_hr", conv3x3(features, features));
        last_ = register_module("conv_last", conv3x3(features, channels));
    }

    Tensor forward(const Tensor& input) override {
        const Tensor padded = padToMultiple(input, fold_, Edge::Mirror);
        Tensor features =
            convolved(first_, fold_ > 1 ? torch::pixel_unshuffle(padded, fold_) : padded);
        Tensor deep = features;
        for (const auto& block : blocks_) {
            deep = stage(deep, block->parameters(),
                         [block](const Tensor& entering) { return block->forward(entering); });
        }
        features = features + convolved(afterBody_, deep);
        for (nn::Conv2d& up : ups_)
            features = convolved(up, upsampleNearest(features, 2), leakyReluOf(0.2));
        const Tensor output = convolved(last_, convolved(large_, features, leakyReluOf(0.2)));
        return fold_ > 1 ? cropLike(output, input, (1 << ups_.size()) / fold_) : output;
    }

    void randomise(const torch::Generator& random) override {
        const torch::NoGradGuard noGradients;
        for (const auto& [name, module] : named_modules("", false).pairs()) {
            const auto* layer = module->as<nn::Conv2d>();
            if (layer == nullptr) continue;
            if (name.starts_with("body.")) {
                // A tenth of Kaiming's spread, without which so deep a network trains badly.
                layer->weight.normal_(
                    0, 0.1 * std::sqrt(2.0 / static_cast<double>(layer->weight[0].numel())),
                    random);
                layer->bias.zero_();
            } else {
                initialiseAsPyTorch(*layer, random);
            }
        }
    }

private:
    int fold_;
    nn::Conv2d first_;
    nn::Sequential body_;
    nn::Conv2d afterBody_;
    std::vector<nn::Conv2d> ups_;
    nn::Conv2d large_ = nullptr;
    nn::Conv2d last_ = nullptr;
    std::vector<std::shared_ptr<Rrdb>> blocks_;
};

}  // namespace

std::shared_ptr<Network> makeRrdbNet(const Architecture& architecture) {
    const int fold = architecture.traits().inputMultiple;
    return std::make_shared<RrdbNet>(
        architecture.channels(), fold,
        std::countr_zero(static_cast<unsigned>(fold * architecture.scale())),
        architecture.integer("num_feat"), architecture.integer("num_block"),
        architecture.integer("num_grow_ch"));
}

}  // namespace sharpbox::sr
