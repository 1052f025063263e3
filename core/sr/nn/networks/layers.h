// What the generators and the discriminators share.
#pragma once

#include <torch/torch.h>

#include "core/compute/convolution.h"
#include "core/compute/layer_norm.h"
#include "core/compute/resampling.h"

namespace sharpbox::sr {

/// The module at a dotted path, which only gives its children a name. It is made if need be.
torch::nn::Module& section(torch::nn::Module& parent, const std::string& path);

/// register_module() under a dotted path, as PyTorch's nested Sequentials have.
template <typename Layer>
Layer add(torch::nn::Module& parent, const std::string& path, Layer layer) {
    const size_t dot = path.rfind('.');
    torch::nn::Module& owner =
        dot == std::string::npos ? parent : section(parent, path.substr(0, dot));
    return owner.register_module(path.substr(dot + 1), std::move(layer));
}

/// It keeps the size.
inline torch::nn::Conv2d conv(int inputs, int outputs, int side, bool hasBias = true) {
    return torch::nn::Conv2d(
        torch::nn::Conv2dOptions(inputs, outputs, side).padding(side / 2).bias(hasBias));
}

inline torch::nn::Conv2d conv3x3(int inputs, int outputs) {
    return conv(inputs, outputs, 3);
}

inline torch::nn::Conv2d depthwise3x3(int channels, bool hasBias = true) {
    return torch::nn::Conv2d(
        torch::nn::Conv2dOptions(channels, channels, 3).padding(1).groups(channels).bias(hasBias));
}

inline torch::nn::Linear linear(int inputs, int outputs, bool hasBias = true) {
    return torch::nn::Linear(torch::nn::LinearOptions(inputs, outputs).bias(hasBias));
}

inline torch::nn::LayerNorm layerNorm(int features, double epsilon = 1e-5) {
    return torch::nn::LayerNorm(torch::nn::LayerNormOptions({features}).eps(epsilon));
}

// These three run a layer on the quickest path.

/// For a convolution that keeps the size.
inline torch::Tensor convolved(const torch::nn::Conv2d& layer, const torch::Tensor& input,
                               const Epilogue& epilogue = {}) {
    return convolve(input, layer->weight, layer->bias, epilogue);
}

inline torch::Tensor projected(const torch::nn::Linear& layer, const torch::Tensor& tokens,
                               Activation activation = Activation::None) {
    return project(tokens, layer->weight, layer->bias, activation);
}

inline torch::Tensor normed(const torch::nn::LayerNorm& layer, const torch::Tensor& tokens) {
    return sharpbox::layerNorm(tokens, layer->weight, layer->bias, layer->options.eps());
}

/// NCHW as NHWC, and back. Neither copies.
inline torch::Tensor asTokens(const torch::Tensor& maps) {
    return maps.permute({0, 2, 3, 1});
}

inline torch::Tensor asMaps(const torch::Tensor& tokens) {
    return tokens.permute({0, 3, 1, 2});
}

/// `rgb`, to go with the channels of `images`. For grey, the mean of the three.
torch::Tensor meanColour(const std::vector<double>& rgb, const torch::Tensor& images);

void initialiseAsPyTorch(const torch::Tensor& weight, const torch::Tensor& bias,
                         const torch::Generator& random);
/// The same for every convolution and linear layer in `network`.
void initialiseAsPyTorch(const torch::nn::Module& network, const torch::Generator& random);

/// EDSR's upsampler: convolutions before pixel shuffles by 2, or one by 3.
class PixelShuffleUpsampler : public torch::nn::Module {
public:
    PixelShuffleUpsampler(int features, int scale);

    torch::Tensor forward(torch::Tensor features) const;

private:
    int factor_;
    std::vector<torch::nn::Conv2d> layers_;
};

}  // namespace sharpbox::sr
