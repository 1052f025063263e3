#include "core/det/nn/networks/convolutions.h"

#include <span>

#include "core/compute/batch_norm.h"
#include "core/compute/convolution.h"

namespace sharpbox::det {

using torch::Tensor;

ConvShape depthwise(int channels, int kernel, int stride) {
    return {channels, channels, kernel, stride, channels};
}

Conv::Conv(const ConvShape& shape, bool hasBias) : shape_(shape) {
    if (shape.kernelWidth == 0) shape_.kernelWidth = shape.kernel;
    const Tensor kernels = shape.isTransposed
                               ? torch::zeros({shape.inputs, shape.outputs, 2, 2})
                               : torch::zeros({shape.outputs, shape.inputs / shape.groups,
                                               shape.kernel, shape_.kernelWidth});
    tensors_.kernels = register_parameter("weight", kernels);
    if (hasBias) tensors_.bias = register_parameter("bias", torch::zeros(shape.outputs));
}

Tensor Conv::apply(const Tensor& input, const Folded& tensors, const Epilogue& epilogue) const {
    const auto& [kernels, bias] = tensors;
    if (shape_.isTransposed) return activated(convTranspose2x2(input, kernels, bias), epilogue);
    return convolve(input, kernels, bias, epilogue, {shape_.stride, shape_.dilation});
}

void Rescaling::setLine(double scale, double shift) {
    setLine({torch::scalar_tensor(scale), torch::scalar_tensor(shift)});
}

BatchNorm::BatchNorm(int channels)
    : weight_(register_parameter("weight", torch::ones(channels))),
      bias_(register_parameter("bias", torch::zeros(channels))),
      mean_(register_buffer("_mean", torch::zeros(channels))),
      variance_(register_buffer("_variance", torch::ones(channels))) {}

Tensor BatchNorm::forward(const Tensor& input, const Epilogue& epilogue) {
    if (seen_) {
        const auto [variance, mean] = torch::var_mean(input, at::IntArrayRef{0, 2, 3}, false);
        seen_->push_back(torch::stack({variance, mean}));
    }
    return batchNorm(input, {weight_, bias_, mean_, variance_}, is_training() && !seen_, epilogue);
}

Rescaling::Line BatchNorm::line() const {
    const Tensor scale = weight_ * (variance_ + kNormEpsilon).rsqrt();
    return {scale, bias_ - mean_ * scale};
}

void BatchNorm::setLine(const Line& line) {
    const torch::NoGradGuard noGradients;
    weight_.copy_(line.scale * (variance_ + kNormEpsilon).sqrt());
    bias_.copy_(line.shift + mean_ * line.scale);
}

void BatchNorm::endCalibration() {
    const auto seen = std::exchange(seen_, std::nullopt);
    if (!seen || seen->empty()) return;
    const torch::NoGradGuard noGradients;
    const Line before = line();
    const Tensors columns = torch::stack(*seen).unbind(1);
    mean_.copy_(columns[1].mean(0));
    variance_.copy_((columns[0] + (columns[1] - mean_).square()).mean(0));
    setLine(before);
}

MergedConv::MergedConv(std::vector<Branch> branches, std::shared_ptr<Rescaling> outer)
    : branches_(std::move(branches)), outer_(std::move(outer)) {}

Tensor MergedConv::forward(const Tensor& input, const Epilogue& epilogue) const {
    if (folded_) return main().apply(input, *folded_, epilogue);
    if (branches_.size() == 1 && !outer_)
        return branches_[0].norm->forward(main().forward(input), epilogue);
    Tensor sum;
    // With no norm between them, a shortcut and a 1x1 are one convolution even in training.
    const bool hasShortcut = !branches_[0].conv && !branches_[0].norm;
    if (hasShortcut) sum = convolve(input, branches_[1].conv->tensors().kernels + 1, {});
    for (const auto& [conv, norm] : std::span(branches_).subspan(hasShortcut ? 2 : 0)) {
        sum = norm->forward(conv ? conv->forward(input) : input,
                            sum.defined() ? Epilogue{Activation::Sum, sum} : Epilogue());
    }
    return outer_ ? outer_->forward(sum, epilogue) : activated(sum, epilogue);
}

Tensor MergedConv::perOutput(const Tensor& values) const {
    return main().shape().isTransposed ? values.view({1, -1, 1, 1}) : values.view({-1, 1, 1, 1});
}

Tensor MergedConv::spreadKernels(const Branch& branch) const {
    const Tensor& widest = main().tensors().kernels;
    if (branch.conv.get() == &main()) return widest;
    Tensor kernels;
    if (branch.conv) {
        kernels = branch.conv->tensors().kernels;
    } else {
        // It passes each channel to itself.
        kernels = (widest.size(1) == 1 ? widest.new_ones({widest.size(0), 1})
                                       : torch::eye(widest.size(0), widest.options()))
                      .view({widest.size(0), -1, 1, 1});
    }
    const std::int64_t pace = branch.conv ? branch.conv->shape().dilation : 1;
    const std::int64_t reach = (kernels.size(2) - 1) * pace + 1;
    const std::int64_t start = (widest.size(2) - reach) / 2;
    Tensor spread = torch::zeros_like(widest);
    spread.slice(2, start, start + reach, pace).slice(3, start, start + reach, pace).copy_(kernels);
    return spread;
}

void MergedConv::fold() {
    const auto rescaled = [this](const Folded& layer, const Rescaling& by) {
        const auto [scale, shift] = by.line();
        return Folded{layer.kernels * perOutput(scale),
                      layer.bias.defined() ? layer.bias * scale + shift : shift};
    };
    Folded sum = rescaled(main().tensors(), *branches_.back().norm);
    for (size_t i = 0; i + 1 < branches_.size(); ++i) {
        Folded part{spreadKernels(branches_[i]), {}};
        if (branches_[i].norm) part = rescaled(part, *branches_[i].norm);
        sum = {sum.kernels + part.kernels, part.bias.defined() ? sum.bias + part.bias : sum.bias};
    }
    folded_ = outer_ ? rescaled(sum, *outer_) : sum;
}

void MergedConv::adopt(const Folded& wanted) const {
    const torch::NoGradGuard noGradients;
    Tensor kernels = wanted.kernels;
    for (size_t i = 0; i + 1 < branches_.size(); ++i) {
        const Branch& branch = branches_[i];
        if (branch.norm) {
            branch.norm->setLine(0, 0);
        } else if (branch.conv) {
            branch.conv->tensors().kernels.zero_();
        } else {
            kernels = kernels - spreadKernels(branch);
        }
    }
    if (outer_) outer_->setLine(1, 0);
    // Folded kernels come in any size. At a length of 1, one learning rate suits them all.
    const Tensor lengths =
        kernels.transpose(0, main().shape().isTransposed ? 1 : 0).flatten(1).norm(2, 1);
    const Tensor scale = lengths.clamp_min(1e-4);
    main().tensors().kernels.copy_(kernels / perOutput(scale));
    if (main().tensors().bias.defined()) main().tensors().bias.zero_();
    branches_.back().norm->setLine({scale, wanted.bias});
}

}  // namespace sharpbox::det
