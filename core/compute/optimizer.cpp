#include "core/compute/optimizer.h"

#include <cmath>
#include <map>

#include "core/compute/placement.h"
#include "core/compute/soap.h"

namespace sharpbox {
namespace {

using torch::Tensor;
using Method = OptimizerSettings::Method;

/// The fused kernels walk all their tensors in the order of memory.
Tensor flatGradient(const Tensor& parameter) {
    Tensor& gradient = parameter.mutable_grad();
    bool isAlike = true;
    for (std::int64_t axis = 0; axis < parameter.dim(); ++axis)
        isAlike &= parameter.size(axis) == 1 || gradient.stride(axis) == parameter.stride(axis);
    if (!isAlike) gradient = torch::empty_like(parameter).copy_(gradient);
    return flatView(gradient);
}

}  // namespace

struct Optimizer::Group {
    std::vector<Tensor> parameters;
    std::vector<Tensor> gradients;
    std::vector<Tensor> means;
    std::vector<Tensor> meanSquares;
};

Optimizer::Optimizer(const torch::nn::Module& network, const OptimizerSettings& settings)
    : settings_(settings) {
    for (const auto& [name, parameter] : network.named_parameters().pairs()) {
        slots_.push_back(
            {name, parameter, torch::zeros_like(parameter),
             settings.method == Method::Momentum ? Tensor() : torch::zeros_like(parameter),
             settings.ruleFor ? settings.ruleFor(name) : ParameterRule()});
        if (settings.method == Method::Soap)
            slots_.back().basis = std::make_shared<SoapBasis>(parameter.detach(), settings);
    }
    steps_ = torch::zeros({}, slots_.at(0).mean.options().dtype(torch::kInt64));
    if (!steps_.is_cpu()) rateOnDevice_ = torch::zeros_like(steps_, torch::kFloat32);
}

void Optimizer::setRate(double rate) {
    rate_ = rate;
    if (rateOnDevice_.defined()) rateOnDevice_.fill_(rate);
}

void Optimizer::step(const Tensor& skip) {
    const torch::NoGradGuard noGradients;
    if (settings_.largestNorm > 0) clipGradients();
    if (settings_.method == Method::Soap) {
        if (!skip.defined() || skip.item<float>() == 0) stepWithSoap(rate_);
        return;
    }
    std::map<ParameterRule, Group> groups;
    for (const Slot& slot : slots_) {
        if (!slot.parameter.grad().defined()) continue;
        Group& group = groups[slot.rule];
        group.parameters.push_back(flatView(slot.parameter));
        group.gradients.push_back(flatGradient(slot.parameter));
        group.means.push_back(flatView(slot.mean));
        if (slot.meanSquare.defined()) group.meanSquares.push_back(flatView(slot.meanSquare));
    }
    const Tensor isSkipped =
        skip.defined() ? skip : torch::zeros({}, steps_.options().dtype(torch::kFloat32));
    steps_.add_(isSkipped == 0);
    for (const auto& [rule, group] : groups) {
        const double decay = rule.decays ? settings_.weightDecay : 0;
        rateOnDevice_.defined() ? update(group, rateOnDevice_ * rule.rateShare, decay, isSkipped)
                                : update(group, rate_ * rule.rateShare, decay, isSkipped);
    }
}

void Optimizer::clipGradients() const {
    const std::vector<Tensor> all = gradients();
    const Tensor norm = torch::stack(torch::_foreach_norm(all)).norm();
    torch::_foreach_mul_(all, (settings_.largestNorm / (norm + 1e-6)).clamp_max(1));
}

void Optimizer::stepWithSoap(double rate) {
    // The first gradient only gives the basis.
    const auto step = steps_.item<std::int64_t>();
    steps_.add_(1);
    const auto settled = [&](double beta) { return 1 - std::pow(beta, static_cast<double>(step)); };
    for (const Slot& slot : slots_) {
        const Tensor& gradient = slot.parameter.grad();
        if (!gradient.defined()) continue;
        if (step > 0) {
            slot.parameter.sub_(
                slot.basis->direction(gradient, slot.mean, slot.meanSquare),
                rate * std::sqrt(settled(settings_.beta2)) / settled(settings_.beta1));
            if (settings_.weightDecay > 0) slot.parameter.mul_(1 - rate * settings_.weightDecay);
        }
        slot.basis->learn(gradient, slot.meanSquare, step);
    }
}

template <typename Rate>
void Optimizer::update(const Group& group, const Rate& rate, double decay,
                       const Tensor& skip) const {
    const auto& [parameters, gradients, means, meanSquares] = group;
    const auto& [method, beta1, beta2, epsilon, weightDecay, ruleFor, soap, largestNorm] =
        settings_;
    if (method == Method::Momentum) {
        const bool hasMomentum = beta1 > 0;
        torch::_fused_sgd_(parameters, gradients, hasMomentum ? means : at::TensorList(), decay,
                           beta1, rate, 0, false, false, false, {}, skip);
        return;
    }
    const std::vector<Tensor> counts(parameters.size(), steps_.to(torch::kFloat32));
    if (method == Method::AdamW) {
        torch::_fused_adamw_(parameters, gradients, means, meanSquares, {}, counts, rate, beta1,
                             beta2, decay, epsilon, false, false, {}, skip);
    } else {
        torch::_fused_adam_(parameters, gradients, means, meanSquares, {}, counts, rate, beta1,
                            beta2, decay, epsilon, false, false, {}, skip);
    }
}

void Optimizer::clearGradients() {
    for (const Slot& slot : slots_) slot.parameter.mutable_grad().reset();
}

std::vector<Tensor> Optimizer::gradients() const {
    const torch::NoGradGuard noGradients;
    std::vector<Tensor> views;
    for (const Slot& slot : slots_) {
        if (slot.parameter.grad().defined()) views.push_back(flatGradient(slot.parameter));
    }
    return views;
}

NamedTensors Optimizer::state() const {
    NamedTensors tensors = {{"step", steps_}};
    for (const Slot& slot : slots_) {
        tensors.emplace_back(slot.name + ".exp_avg", slot.mean);
        if (slot.meanSquare.defined())
            tensors.emplace_back(slot.name + ".exp_avg_sq", slot.meanSquare);
        for (const auto& [name, tensor] : slot.basis ? slot.basis->state() : NamedTensors())
            tensors.emplace_back(slot.name + "." + name, tensor);
    }
    return tensors;
}

void updateEma(torch::nn::Module& average, const torch::nn::Module& network, double decay) {
    const torch::NoGradGuard noGradients;
    std::vector<Tensor> targets = average.parameters();
    std::vector<Tensor> sources = network.parameters();
    const std::vector<Tensor> buffers = network.buffers();
    auto source = buffers.begin();
    for (const Tensor& target : average.buffers()) {
        if (target.is_floating_point()) {
            targets.push_back(target);
            sources.push_back(*source++);
        } else {
            target.copy_(*source++);
        }
    }
    torch::_foreach_lerp_(targets, sources, 1 - decay);
}

}  // namespace sharpbox
