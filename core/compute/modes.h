// Training and evaluation mode, and the chance that goes with the first. A network is made in
// training mode, and only this file takes it out of that.
#pragma once

#include <optional>

#include <torch/nn/module.h>

namespace sharpbox {

/// A layer with a quicker form for inference, such as a convolution with its batch norm folded in.
class Foldable {
public:
    virtual ~Foldable() = default;

    /// From the present weights, which stay as they are.
    virtual void fold() = 0;
    virtual void unfold() = 0;
};

/// For good. The network must have its weights, and be on its device.
void setEvaluationMode(torch::nn::Module& network);

/// For inference: while it lives, this thread keeps no gradients, and the network is in evaluation
/// mode and folded.
class Evaluating {
public:
    explicit Evaluating(torch::nn::Module& network);
    ~Evaluating();
    Evaluating(const Evaluating&) = delete;
    Evaluating& operator=(const Evaluating&) = delete;

private:
    torch::NoGradGuard noGradients_;
    torch::nn::Module* network_;
    bool wasTraining_;
};

/// While one lives, this thread uses LibTorch's own operations only, as tracing needs.
class PlainKernels {
public:
    PlainKernels();
    ~PlainKernels();
    PlainKernels(const PlainKernels&) = delete;
    PlainKernels& operator=(const PlainKernels&) = delete;

    static bool areWanted();
};

struct DropoutMask {
    double rate = 0;
    torch::Tensor values;
};

/// While it lives, this thread's layers draw from `seed`, so that a step repeats when a run
/// resumes.
class StepChance {
public:
    /// Layers are given the masks in `kept` first, in their order, and later ones are added to it.
    explicit StepChance(std::uint64_t seed, std::vector<DropoutMask>* kept = nullptr);
    ~StepChance();
    StepChance(const StepChance&) = delete;
    StepChance& operator=(const StepChance&) = delete;

    /// A mask of this shape on `device`: 0 with the chance `rate`, and 1 / (1 - rate) otherwise.
    static torch::Tensor dropoutMask(at::IntArrayRef shape, double rate, torch::Device device);

    /// Gives each of these the values that the layers would have drawn.
    void drawAgain(const std::vector<DropoutMask>& masks);

private:
    torch::Tensor draw(at::IntArrayRef shape, double rate, torch::Device device);

    std::vector<DropoutMask>* kept_;
    size_t given_ = 0;
    std::uint64_t seed_;
    std::optional<torch::Generator> generator_;
};

/// Stochastic depth: in training, it drops the whole branch for a share `rate` of the samples.
torch::Tensor dropPath(const torch::Tensor& branch, double rate, bool isTraining);

}  // namespace sharpbox
