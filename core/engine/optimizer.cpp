#include "core/engine/optimizer.h"

#include <cmath>

namespace sharpbox {

Optimizer::Optimizer(const torch::nn::Module& network, const OptimizerSettings& settings)
    : settings_(settings) {
    for (const auto& [name, parameter] : network.named_parameters().pairs()) {
        slots_.push_back(
            {name, parameter, torch::zeros_like(parameter), torch::zeros_like(parameter)});
    }
}

void Optimizer::step(double rate) {
    const torch::NoGradGuard noGradients;
    std::vector<torch::Tensor> parameters;
    std::vector<torch::Tensor> gradients;
    std::vector<torch::Tensor> means;
    std::vector<torch::Tensor> meanSquares;
    for (const Slot& slot : slots_) {
        if (!slot.parameter.grad().defined()) continue;
        parameters.push_back(slot.parameter);
        gradients.push_back(slot.parameter.grad());
        means.push_back(slot.mean);
        meanSquares.push_back(slot.meanSquare);
    }
    if (parameters.empty()) return;

    if (settings_.weightDecay > 0 && settings_.method == OptimizerSettings::Method::AdamW) {
        torch::_foreach_mul_(parameters, 1 - rate * settings_.weightDecay);
    } else if (settings_.weightDecay > 0) {
        torch::_foreach_add_(gradients, parameters, settings_.weightDecay);
    }
    const auto count = steps_.add_(1).item<double>();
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
        tensors.emplace_back(slot.name + ".exp_avg_sq", slot.meanSquare);
    }
    return tensors;
}

void updateAverage(torch::nn::Module& average, const torch::nn::Module& network, double decay) {
    const torch::NoGradGuard noGradients;
    torch::_foreach_lerp_(average.parameters(), network.parameters(), 1 - decay);
}

}  // namespace sharpbox
