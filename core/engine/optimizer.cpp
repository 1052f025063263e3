#include "core/engine/optimizer.h"

#include <cmath>
#include <map>

namespace sharpbox {

using Method = OptimizerSettings::Method;

struct Optimizer::Group {
    std::vector<torch::Tensor> parameters;
    std::vector<torch::Tensor> gradients;
    std::vector<torch::Tensor> means;
    std::vector<torch::Tensor> meanSquares;
};

Optimizer::Optimizer(const torch::nn::Module& network, const OptimizerSettings& settings)
    : settings_(settings) {
    for (const auto& [name, parameter] : network.named_parameters().pairs()) {
        slots_.push_back(
            {name, parameter, torch::zeros_like(parameter),
             settings.method == Method::Momentum ? torch::Tensor() : torch::zeros_like(parameter),
             settings.ruleFor ? settings.ruleFor(name) : ParameterRule()});
    }
}

void Optimizer::step(double rate) {
    const torch::NoGradGuard noGradients;
    std::map<ParameterRule, Group> groups;
    for (const Slot& slot : slots_) {
        if (!slot.parameter.grad().defined()) continue;
        Group& group = groups[slot.rule];
        group.parameters.push_back(slot.parameter);
        group.gradients.push_back(slot.parameter.grad());
        group.means.push_back(slot.mean);
        group.meanSquares.push_back(slot.meanSquare);
    }
    steps_.add_(1);
    for (const auto& [rule, group] : groups)
        update(group, rate * rule.rateShare, rule.decays ? settings_.weightDecay : 0);
}

void Optimizer::update(const Group& group, double rate, double decay) const {
    const auto& [parameters, gradients, means, meanSquares] = group;
    if (decay > 0 && settings_.method == Method::AdamW) {
        torch::_foreach_mul_(parameters, 1 - rate * decay);
    } else if (decay > 0) {
        torch::_foreach_add_(gradients, parameters, decay);
    }
    if (settings_.method == Method::Momentum) {
        torch::_foreach_mul_(means, settings_.beta1);
        torch::_foreach_add_(means, gradients);
        torch::_foreach_add_(parameters, means, -rate);
        return;
    }
    const auto count = steps_.item<double>();
    torch::_foreach_lerp_(means, gradients, 1 - settings_.beta1);
    torch::_foreach_mul_(meanSquares, settings_.beta2);
    torch::_foreach_addcmul_(meanSquares, gradients, gradients, 1 - settings_.beta2);
    const std::vector<torch::Tensor> spreads = torch::_foreach_sqrt(meanSquares);
    torch::_foreach_div_(spreads, std::sqrt(1 - std::pow(settings_.beta2, count)));
    torch::_foreach_add_(spreads, settings_.epsilon);
    torch::_foreach_addcdiv_(parameters, means, spreads,
                             -rate / (1 - std::pow(settings_.beta1, count)));
}

void Optimizer::clearGradients() {
    for (const Slot& slot : slots_) slot.parameter.mutable_grad().reset();
}

NamedTensors Optimizer::state() const {
    NamedTensors tensors = {{"step", steps_}};
    for (const Slot& slot : slots_) {
        tensors.emplace_back(slot.name + ".exp_avg", slot.mean);
        if (slot.meanSquare.defined())
            tensors.emplace_back(slot.name + ".exp_avg_sq", slot.meanSquare);
    }
    return tensors;
}

void updateAverage(torch::nn::Module& average, const torch::nn::Module& network, double decay) {
    const torch::NoGradGuard noGradients;
    torch::_foreach_lerp_(average.parameters(), network.parameters(), 1 - decay);
}

}  // namespace sharpbox
