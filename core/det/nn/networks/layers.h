#pragma once

#include <cstdint>
#include <string>

#include "core/compute/modes.h"
#include "core/det/nn/networks/convolutions.h"

// The parts that backbones, necks and heads share. Tensor names are Paddle's.
namespace sharpbox::det {

/// A module that may have merged convolutions.
class Block : public torch::nn::Module, public Foldable {
public:
    /// Constructs and registers a part.
    template <typename Part, typename... Arguments>
    std::shared_ptr<Part> add(const std::string& name, Arguments&&... arguments) {
        return register_module(name, std::make_shared<Part>(std::forward<Arguments>(arguments)...));
    }
    /// A convolution with its batch norm.
    MergedConv::Branch addBranch(const ConvShape& shape, const std::string& convName = "conv",
                                 const std::string& normName = "bn", bool hasBias = false);

    /// Its own, without its children's.
    const std::vector<std::shared_ptr<MergedConv>>& mergedConvs() const { return merged_; }
    void fold() override;
    void unfold() override;

protected:
    std::shared_ptr<MergedConv> merge(std::vector<MergedConv::Branch> branches,
                                      std::shared_ptr<Rescaling> outer = nullptr);

private:
    std::vector<std::shared_ptr<MergedConv>> merged_;
};

/// A module from one tensor to another.
class Layer : public Block {
public:
    virtual torch::Tensor forward(const torch::Tensor& input) = 0;
};

/// Layers that run in turn, named by their number.
class Chain : public Layer {
public:
    void append(const std::shared_ptr<Layer>& layer) {
        append(std::to_string(layers_.size()), layer);
    }
    void append(const std::string& name, const std::shared_ptr<Layer>& layer) {
        layers_.push_back(register_module(name, layer));
    }
    const std::vector<std::shared_ptr<Layer>>& layers() const { return layers_; }
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::vector<std::shared_ptr<Layer>> layers_;
};

class ConvNorm : public Layer {
public:
    ConvNorm(const ConvShape& shape, Activation activation, const char* convName = "conv",
             const char* normName = "bn");
    torch::Tensor forward(const torch::Tensor& input) override;
    /// The result plus `addend`, for one with no activation.
    torch::Tensor onto(const torch::Tensor& addend, const torch::Tensor& input) const;
    /// For the end of a residual branch, which then starts as nothing.
    void startAtZero() const { layers_.norm->setLine(0, 0); }

private:
    MergedConv::Branch layers_;
    std::shared_ptr<MergedConv> conv_;
    Activation activation_;
};

/// The gate is a hard sigmoid, whose slope differs between Paddle's networks.
class SqueezeExcite : public Layer {
public:
    SqueezeExcite(int channels, double slope, bool hasShortcut = false);
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::shared_ptr<Conv> squeeze_;
    std::shared_ptr<Conv> excite_;
    double slope_;
    bool hasShortcut_;
};

/// Over 3x3 pixels, to half the size.
class MaxPool : public Layer {
public:
    torch::Tensor forward(const torch::Tensor& input) override {
        return torch::max_pool2d(input, 3, 2, 1);
    }
};

/// The stem of PPHGNetV2 and PPLCNetV4, to a quarter of the size.
class BranchedStem : public Layer {
public:
    BranchedStem(int width, int outputs);
    torch::Tensor forward(const torch::Tensor& input) override;

private:
    std::vector<std::shared_ptr<ConvNorm>> units_;
};

}  // namespace sharpbox::det
