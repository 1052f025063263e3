#include "core/compute/batch_norm.h"

#include "core/compute/cpu/pointwise.h"

namespace sharpbox {
namespace {

using torch::Tensor;

constexpr double kMomentum = 0.1;

constexpr std::int64_t kMostChannels = 8192;

thread_local SharedPass* sharingPass = nullptr;

Tensor sharedNorm(const Tensor& input, const NormTensors& norm, SharedPass* pass) {
    const Tensor values = input.to(torch::kFloat32);
    const std::int64_t channels = input.size(1);
    const std::int64_t count = input.numel() / channels;
    const auto [ownVariance, ownMean] = torch::var_mean(values, at::IntArrayRef{0, 2, 3}, false);
    // In 64 bits, since the variance comes back as a small difference of large sums.
    const Tensor centre = ownMean.to(torch::kFloat64);
    const Tensor own =
        torch::cat({centre, ownVariance + centre.square(), centre.new_ones(1)}) * count;
    const Tensor sums = withGradient(
        {own}, [&] { return pass->sum(own); },
        [pass](const Tensor& gradient) { return Tensors{pass->sum(gradient)}; });

    const Tensor total = sums[2 * channels].detach();
    const Tensor mean = sums.narrow(0, 0, channels) / total;
    const Tensor variance =
        (sums.narrow(0, channels, channels) / total - mean.square()).clamp_min(0);
    {
        const torch::NoGradGuard noGradients;
        norm.mean.lerp_(mean.to(torch::kFloat32), kMomentum);
        norm.variance.lerp_((variance * total / (total - 1)).to(torch::kFloat32), kMomentum);
    }
    const Tensor scale = norm.weight * (variance + kNormEpsilon).rsqrt();
    const auto shaped = [](const Tensor& row) {
        return row.to(torch::kFloat32).view({1, -1, 1, 1});
    };
    return (values * shaped(scale) + shaped(norm.bias - mean * scale)).to(input.scalar_type());
}

/// Only the input is kept: the backward pass works the activation out again as it reads that.
Tensor quickNorm(const Tensor& input, const NormTensors& norm, const Epilogue& epilogue) {
    const Tensor source = cpu::channelsLast(input);
    const auto count = static_cast<double>(cpu::pixelCountOf(source));
    const Tensor moments = cpu::momentsOf(source);
    if (norm.mean.defined()) {
        norm.mean.lerp_(moments[0], kMomentum);
        norm.variance.lerp_(moments[1] * (count / (count - 1)), kMomentum);
    }
    const Tensor inverse = (moments[1] + kNormEpsilon).rsqrt_();
    const Tensor rows =
        torch::stack({moments[0], norm.weight.detach() * inverse, norm.bias.detach()});
    const auto normalising = [rows](cpu::Pointwise rule) {
        rule.centre = cpu::floatsOf(rows);
        rule.scale = rule.centre + rows.size(1);
        rule.shift = rule.scale + rows.size(1);
        return rule;
    };
    const QuickEpilogue then(epilogue);
    const bool adds = epilogue.function == Activation::Sum;
    const cpu::Pointwise activation = adds ? cpu::Pointwise() : then.rule();
    return withGradient(
        then.withOperand({input, norm.weight, norm.bias}),
        [&] {
            Tensor output = cpu::imagesLike(source, source.size(1));
            cpu::apply(normalising(then.rule()), source, output);
            return output;
        },
        [source, count, inverse, normalising, activation, adds](const Tensor& gradient) {
            const Tensor change = cpu::channelsLast(gradient);
            const cpu::Pointwise rule = normalising(activation);
            const Tensor sums = cpu::differentiate(rule, source, {cpu::pixelsOf(change)}, true);
            const Tensor ofWeight = sums[1] * inverse;
            const Tensor mean = sums[0] / count;
            const Tensor tilt = ofWeight * inverse / count;
            Tensors gradients = {cpu::imagesLike(source, source.size(1)), ofWeight, sums[0]};
            cpu::differentiate(rule, source,
                               {.change = cpu::pixelsOf(change),
                                .input = cpu::pixelsOf(gradients[0]),
                                .mean = cpu::floatsOf(mean),
                                .tilt = cpu::floatsOf(tilt)},
                               false);
            if (adds) gradients.push_back(change);
            return gradients;
        });
}

}  // namespace

Tensor batchNorm(const Tensor& input, const NormTensors& norm, bool isTraining,
                 const Epilogue& epilogue) {
    if (isTraining && sharingPass != nullptr)
        return activated(sharedNorm(input, norm, sharingPass), epilogue);
    return batchNormAlone(input, norm, isTraining, epilogue);
}

Tensor batchNormAlone(const Tensor& input, const NormTensors& norm, bool isTraining,
                      const Epilogue& epilogue) {
    const bool isPlainSum = epilogue.function == Activation::Sum && epilogue.weight == 1 &&
                            epilogue.operand.sizes() == input.sizes();
    if (isTraining && cpu::isQuick(input) && cpu::pixelCountOf(input) > 1 &&
        (isPlainSum || !epilogue.operand.defined()))
        return quickNorm(input, norm, epilogue);
    return activated(torch::batch_norm(input, norm.weight, norm.bias, norm.mean, norm.variance,
                                       isTraining, kMomentum, kNormEpsilon, true),
                     epilogue);
}

SharedPass::SharedPass(ReplicaGroup& group, torch::Device device, bool sharesStatistics)
    : group_(&group) {
    if (group.size() == 1) return;
    message_ = sharesStatistics ? torch::zeros(2 * kMostChannels + 2,
                                               torch::device(device).dtype(torch::kFloat64))
                                : torch::zeros(1, torch::kFloat64);
    if (sharesStatistics) sharingPass = this;
}

SharedPass::~SharedPass() {
    sharingPass = nullptr;
}

bool SharedPass::finish(bool hadMemory) {
    if (group_->size() == 1) return hadMemory;
    return !isCalledOff_ && exchange(hadMemory);
}

Tensor SharedPass::sum(const Tensor& row) {
    const Tensor place = message_.zero_().narrow(0, 1, row.size(0)).copy_(row);
    TORCH_CHECK_WITH(OutOfMemoryError, exchange(true), "Another replica is out of memory");
    return place.clone();
}

bool SharedPass::exchange(bool hadMemory) {
    message_[0].fill_(hadMemory ? 0 : 1);
    group_->sum(message_);
    isCalledOff_ = message_[0].item<double>() > 0;
    return !isCalledOff_;
}

}  // namespace sharpbox
