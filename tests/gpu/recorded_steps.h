// The same few steps for a real card and for the stand-in.
#pragma once

#include "core/compute/placement.h"
#include "core/compute/stepper.h"

namespace sharpbox::test {

struct RecordedSteps {
    torch::Tensor weights;
    std::vector<std::string> said;  ///< What the stepper told of its graph.
};

/// Twelve steps with a falling rate and drop-path, on batches that change their size half way. A
/// loss that `waits` for the card cannot be recorded.
inline RecordedSteps takeSteps(torch::Device card, bool usesGraphs, bool waits) {
    torch::nn::Conv2d network(3, 3, 1);
    for (const torch::Tensor& parameter : network->parameters()) parameter.detach().fill_(0.5);
    placeOn(*network, card);
    Optimizer optimizer(*network, {});
    ReplicaGroup alone;
    const auto rate = [](std::int64_t step) { return 0.1 / static_cast<double>(step); };
    const auto loss = [&](Tensors& batch) {
        const torch::Tensor total = (dropPath(network(batch[0]), 0.3, true) - 1).square().mean();
        return Loss{waits ? total / total.item<float>() : total};
    };
    RecordedSteps steps;
    const auto onGraph = [&](const std::string& failure) { steps.said.push_back(failure); };
    Stepper stepper({{&optimizer, rate, loss}}, {},
                    {.device = card, .usesGraphs = usesGraphs, .onGraph = onGraph}, alone);
    for (int step = 1; step <= 12; ++step) {
        stepper.step(step,
                     {{torch::full({step < 7 ? 5 : 3, 3, 4, 4}, std::sin(step), torch::kFloat32)}});
    }
    steps.weights = network->weight.detach().cpu();
    return steps;
}

}  // namespace sharpbox::test
