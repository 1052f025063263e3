#pragma once

#include "core/det/nn/networks/parts.h"

namespace sharpbox::det {

/// A convolution with residual squeeze-and-excite.
class RseLayer : public Layer {
public:
    RseLayer(const ConvShape& shape, bool hasShortcut);
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::shared_ptr<Conv> conv_;
    std::shared_ptr<SqueezeExcite> se_;
};

/// UniRepLKNet's large depthwise kernel, which trains beside small dilated ones.
class DilatedReparamBlock : public Layer {
public:
    DilatedReparamBlock(int channels, int kernel);
    torch::Tensor forward(const torch::Tensor& input) override { return conv_->forward(input); }

private:
    std::shared_ptr<MergedConv> conv_;
};

/// Intra-class collaborative learning (Wu et al. 2023): squares, columns and rows of falling size.
class IntraCl : public Layer {
public:
    explicit IntraCl(int channels);
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::shared_ptr<Conv> reduce_;
    std::array<std::vector<std::shared_ptr<Conv>>, 3> rounds_;
    std::shared_ptr<MergedConv> restore_;
};

/// DB++'s adaptive scale fusion: at each place, it weighs the four levels that were joined.
class ScaleFusion : public Layer {
public:
    explicit ScaleFusion(int channels);
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::shared_ptr<Conv> conv_;
    std::shared_ptr<Conv> spatialFirst_;
    std::shared_ptr<Conv> spatialSecond_;
    std::shared_ptr<Conv> weights_;
};

}  // namespace sharpbox::det
