#include "core/sr/nn/networks/layers.h"

#include "core/base/text.h"
#include "core/compute/placement.h"

namespace sharpbox::sr {

namespace nn = torch::nn;
using torch::Tensor;

nn::Module& section(nn::Module& parent, const std::string& path) {
    nn::Module* module = &parent;
    for (const std::string& name : split(path, '.')) {
        const auto children = module->named_children();
        module = children.contains(name)
                     ? children[name].get()
                     : module->register_module(name, std::make_shared<nn::Module>()).get();
    }
    return *module;
}

Tensor meanColour(const std::vector<double>& rgb, const Tensor& images) {
    const Tensor mean = perChannel(rgb, images.device());
    return images.size(1) == 1 ? mean.mean(1, true) : mean;
}

void initialiseAsPyTorch(const Tensor& weight, const Tensor& bias, const torch::Generator& random) {
    const torch::NoGradGuard noGradients;
    const double bound = 1 / std::sqrt(weight[0].numel());
    weight.uniform_(-bound, bound, random);
    if (bias.defined()) bias.uniform_(-bound, bound, random);
}

void initialiseAsPyTorch(const nn::Module& network, const torch::Generator& random) {
    if (const auto* layer = network.as<nn::Conv2d>())
        initialiseAsPyTorch(layer->weight, layer->bias, random);
    if (const auto* layer = network.as<nn::Linear>())
        initialiseAsPyTorch(layer->weight, layer->bias, random);
    for (const auto& child : network.children()) initialiseAsPyTorch(*child, random);
}

PixelShuffleUpsampler::PixelShuffleUpsampler(int features, int scale)
    : factor_(scale == 3 ? 3 : 2) {
    for (int reached = 1; reached < scale; reached *= factor_) {
        layers_.push_back(register_module(std::to_string(2 * layers_.size()),
                                          conv3x3(features, factor_ * factor_ * features)));
    }
}

Tensor PixelShuffleUpsampler::forward(Tensor features) const {
    for (const nn::Conv2d& layer : layers_)
        features = pixelShuffle(convolved(layer, features), factor_);
    return features;
}

}  // namespace sharpbox::sr
