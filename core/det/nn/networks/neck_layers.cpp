#include "core/det/nn/networks/neck_layers.h"

#include <map>

namespace sharpbox::det {

using torch::Tensor;

RseLayer::RseLayer(const ConvShape& shape, bool hasShortcut)
    : conv_(add<Conv>("in_conv", shape)),
      se_(add<SqueezeExcite>("se_block", shape.outputs, 0.2, hasShortcut)) {}

Tensor RseLayer::forward(const Tensor& input) {
    return se_->forward(conv_->forward(input));
}

DilatedReparamBlock::DilatedReparamBlock(int channels, int kernel) {
    // The dilation of each is its place in the list, from 1.
    static const std::map<int, std::vector<int>> smallKernels = {{5, {3, 3}},
                                                                 {7, {5, 3, 3}},
                                                                 {9, {5, 5, 3, 3}},
                                                                 {11, {5, 5, 3, 3, 3}},
                                                                 {13, {5, 7, 3, 3, 3}}};
    std::vector branches = {addBranch(depthwise(channels, kernel), "lk_origin", "origin_bn")};
    for (const int small : smallKernels.at(kernel)) {
        ConvShape shape = depthwise(channels, small);
        shape.dilation = static_cast<int>(branches.size());
        const std::string size = c10::str("_k", small, "_", shape.dilation);
        branches.insert(branches.end() - 1, addBranch(shape, "dil_conv" + size, "dil_bn" + size));
    }
    conv_ = merge(branches);
}

IntraCl::IntraCl(int channels)
    : reduce_(add<Conv>("conv1x1_reduce_channel", ConvShape{channels, channels / 2}, true)),
      restore_(merge({addBranch({channels / 2, channels}, "conv1x1_return_channel", "bn", true)})) {
    int side = 7;
    for (auto& round : rounds_) {
        for (const auto& [name, height, width] :
             {std::tuple('c', side, side), {'v', side, 1}, {'q', 1, side}}) {
            const ConvShape shape{.inputs = channels / 2,
                                  .outputs = channels / 2,
                                  .kernel = height,
                                  .kernelWidth = width};
            round.push_back(add<Conv>(c10::str(name, "_layer_", height, "x", width), shape, true));
        }
        side -= 2;
    }
}

Tensor IntraCl::forward(const Tensor& input) {
    Tensor features = reduce_->forward(input);
    for (const auto& round : rounds_) {
        Tensor sum = round[0]->forward(features);
        for (size_t i = 1; i < round.size(); ++i)
            sum = round[i]->forward(features, {Activation::Sum, sum});
        features = sum;
    }
    return input + restore_->forward(features, {Activation::Relu});
}

ScaleFusion::ScaleFusion(int channels)
    : conv_(add<Conv>("conv", ConvShape{channels, channels / 4, 3}, true)) {
    const auto spatial = add<Block>("spatial_scale");
    spatialFirst_ = spatial->add<Conv>("0", ConvShape{1, 1, 3});
    spatialSecond_ = spatial->add<Conv>("2", ConvShape{1, 1});
    weights_ = add<Block>("channel_scale")->add<Conv>("0", ConvShape{channels / 4, 4});
}

Tensor ScaleFusion::forward(const Tensor& input) {
    const Tensor features = conv_->forward(input);
    // OpenCV cannot run a convolution with a single weight.
    const Tensor attention =
        (spatialFirst_->forward(features.mean(1, true)).relu() * spatialSecond_->tensors().kernels)
            .sigmoid();
    const Tensor weights = weights_->forward(features + attention).sigmoid();
    const std::int64_t width = input.size(1) / 4;
    std::vector<Tensor> levels(4);
    for (int i = 0; i < 4; ++i)
        levels[i] = input.narrow(1, i * width, width) * weights.narrow(1, i, 1);
    return torch::cat(levels, 1);
}

}  // namespace sharpbox::det
