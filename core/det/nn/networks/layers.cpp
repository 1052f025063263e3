#include "core/det/nn/networks/layers.h"

#include "core/compute/channel_gates.h"
#include "core/compute/channels.h"
#include "core/compute/resampling.h"

namespace sharpbox::det {

using torch::Tensor;

MergedConv::Branch Block::addBranch(const ConvShape& shape, const std::string& convName,
                                    const std::string& normName, bool hasBias) {
    return {add<Conv>(convName, shape, hasBias), add<BatchNorm>(normName, shape.outputs)};
}

std::shared_ptr<MergedConv> Block::merge(std::vector<MergedConv::Branch> branches,
                                         std::shared_ptr<Rescaling> outer) {
    return merged_.emplace_back(
        std::make_shared<MergedConv>(std::move(branches), std::move(outer)));
}

void Block::fold() {
    for (const auto& conv : merged_) conv->fold();
}

void Block::unfold() {
    for (const auto& conv : merged_) conv->unfold();
}

Tensor Chain::forward(const Tensor& input) {
    Tensor features = input;
    for (const auto& layer : layers_) features = layer->forward(features);
    return features;
}

ConvNorm::ConvNorm(const ConvShape& shape, Activation activation, const char* convName,
                   const char* normName)
    : layers_(addBranch(shape, convName, normName)),
      conv_(merge({layers_})),
      activation_(activation) {}

Tensor ConvNorm::forward(const Tensor& input) {
    return conv_->forward(input, {activation_});
}

Tensor ConvNorm::onto(const Tensor& addend, const Tensor& input) const {
    return conv_->forward(input, {Activation::Sum, addend});
}

SqueezeExcite::SqueezeExcite(int channels, double slope, bool hasShortcut)
    : squeeze_(add<Conv>("conv1", ConvShape{channels, channels / 4}, true)),
      excite_(add<Conv>("conv2", ConvShape{channels / 4, channels}, true)),
      slope_(slope),
      hasShortcut_(hasShortcut) {}

Tensor SqueezeExcite::forward(const Tensor& input) {
    const Tensor gate =
        excite_->forward(squeeze_->forward(globalAveragePool(input), {Activation::Relu}));
    return gated(input, (gate * slope_ + 0.5).clamp(0, 1), hasShortcut_);
}

BranchedStem::BranchedStem(int width, int outputs) {
    for (const auto& [name, shape] : {std::pair("stem1", ConvShape{3, width, 3, 2}),
                                      {"stem2a", {width, width / 2, 2}},
                                      {"stem2b", {width / 2, width, 2}},
                                      {"stem3", {2 * width, width, 3, 2}},
                                      {"stem4", {width, outputs}}})
        units_.push_back(add<ConvNorm>(name, shape, Activation::Relu));
}

Tensor BranchedStem::forward(const Tensor& input) {
    const Tensor half = units_[0]->forward(input);
    const Tensor convolved = units_[2]->forward(units_[1]->forward(half));
    // After a ReLU, a border of zeros never wins.
    const Tensor pooled = maxPool2x2(half);
    return units_[4]->forward(units_[3]->forward(concatenated({pooled, convolved})));
}

}  // namespace sharpbox::det
