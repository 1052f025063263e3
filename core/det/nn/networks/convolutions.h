// Convolutions, and the linear layers around them that inference merges into them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/compute/epilogue.h"

namespace sharpbox::det {

struct ConvShape {
    int inputs = 0;
    int outputs = 0;
    int kernel = 1;
    int stride = 1;
    int groups = 1;
    int dilation = 1;
    int kernelWidth = 0;        ///< 0 for a square.
    bool isTransposed = false;  ///< Then it turns each pixel into four.
};

ConvShape depthwise(int channels, int kernel, int stride = 1);

/// A convolution's tensors, with whatever linear steps follow it folded in.
struct Folded {
    torch::Tensor kernels;
    torch::Tensor bias;
};

/// Padded so that only its stride changes the size. A kernel of 2 pads at the right and the bottom.
class Conv : public torch::nn::Module {
public:
    explicit Conv(const ConvShape& shape, bool hasBias = false);
    torch::Tensor forward(const torch::Tensor& input, const Epilogue& epilogue = {}) const {
        return apply(input, tensors_, epilogue);
    }
    /// The same convolution with other tensors.
    torch::Tensor apply(const torch::Tensor& input, const Folded& tensors,
                        const Epilogue& epilogue) const;
    const ConvShape& shape() const { return shape_; }
    const Folded& tensors() const { return tensors_; }

private:
    ConvShape shape_;
    Folded tensors_;
};

/// A layer that only scales and shifts, in inference.
class Rescaling : public torch::nn::Module {
public:
    /// For each channel, or for all.
    struct Line {
        torch::Tensor scale;
        torch::Tensor shift;
    };

    virtual torch::Tensor forward(const torch::Tensor& input, const Epilogue& epilogue) = 0;
    virtual Line line() const = 0;
    virtual void setLine(const Line& line) = 0;
    void setLine(double scale, double shift);
};

class BatchNorm : public Rescaling {
public:
    explicit BatchNorm(int channels);
    torch::Tensor forward(const torch::Tensor& input, const Epilogue& epilogue) override;
    Line line() const override;
    using Rescaling::setLine;
    void setLine(const Line& line) override;

    /// From now on it computes as in inference, and measures its input.
    void beginCalibration() { seen_.emplace(); }
    /// Takes those statistics as its own, and keeps its line.
    void endCalibration();

private:
    torch::Tensor weight_;
    torch::Tensor bias_;
    torch::Tensor mean_;
    torch::Tensor variance_;
    /// The variance and the mean of each batch.
    std::optional<std::vector<torch::Tensor>> seen_;
};

/// Parallel branches that add up to one convolution, as in RepVGG. Its layers are registered
/// elsewhere, under whatever names Paddle has for them.
class MergedConv {
public:
    /// Without a convolution it is a shortcut. Only the first two may lack a norm, if they are a
    /// shortcut and a depthwise 1x1.
    struct Branch {
        std::shared_ptr<Conv> conv;
        std::shared_ptr<BatchNorm> norm;
    };

    /// The last branch has a norm, and the widest kernel. `outer` acts on the sum, and may be null.
    MergedConv(std::vector<Branch> branches, std::shared_ptr<Rescaling> outer);

    torch::Tensor forward(const torch::Tensor& input, const Epilogue& epilogue = {}) const;

    /// With gradients on, they flow back through the fold.
    void fold();
    void unfold() { folded_.reset(); }
    /// Undefined unless it is folded.
    torch::Tensor foldedKernels() const { return folded_ ? folded_->kernels : torch::Tensor(); }

    /// Sets the layers so that they fold to this. All but the last branch fall silent.
    void adopt(const Folded& wanted) const;

    /// What follows its activation, in PPLCNetV3. A deployed model keeps that apart.
    std::shared_ptr<Rescaling> afterActivation;

private:
    const Conv& main() const { return *branches_.back().conv; }
    /// Its kernels, without its norm, at the size of the main ones.
    torch::Tensor spreadKernels(const Branch& branch) const;
    torch::Tensor perOutput(const torch::Tensor& values) const;

    std::vector<Branch> branches_;
    std::shared_ptr<Rescaling> outer_;
    std::optional<Folded> folded_;
};

}  // namespace sharpbox::det
