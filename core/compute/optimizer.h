#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/compute/named_tensors.h"

namespace sharpbox {

/// How one parameter departs from the others.
struct ParameterRule {
    double rateShare = 1;
    bool decays = true;

    auto operator<=>(const ParameterRule&) const = default;
};

struct OptimizerSettings {
    enum class Method : std::uint8_t { Adam, AdamW, Momentum, Soap };
    struct Soap {
        std::int64_t basisEvery = 10;
        std::int64_t longestAxis = 10000;
        bool mergesAxes = false;
    };

    Method method = Method::Adam;
    double beta1 = 0.9;  ///< Also the momentum.
    double beta2 = 0.999;
    double epsilon = 1e-8;
    double weightDecay = 0;
    std::function<ParameterRule(const std::string& name)> ruleFor;
    Soap soap;
    double largestNorm = 0;  ///< The whole gradient is scaled down to this. 0 for no limit.
};

class SoapBasis;

/// LibTorch's C++ optimisers launch kernels tensor by tensor, and key their state by address. This
/// one uses the fused kernels, and its state has names, so that it can be saved as weights are.
class Optimizer {
public:
    Optimizer(const torch::nn::Module& network, const OptimizerSettings& settings);

    /// For the steps from now on. A GPU holds it, so that a recorded step follows it too.
    void setRate(double rate);
    bool waitsForDevice() const { return settings_.method == OptimizerSettings::Method::Soap; }

    /// Parameters without a gradient are left alone. So is everything if `skip`, a float on the
    /// device, is 1: the host need not wait to learn that, except with SOAP.
    void step(const torch::Tensor& skip = {});
    void clearGradients();
    /// Flat views of those that there are, in the order of their parameters' memory.
    std::vector<torch::Tensor> gradients() const;

    /// The tensors themselves: copying into them restores the optimiser.
    NamedTensors state() const;

private:
    struct Slot {
        std::string name;
        torch::Tensor parameter;
        torch::Tensor mean;
        torch::Tensor meanSquare;  ///< Undefined for Momentum.
        ParameterRule rule;
        std::shared_ptr<const SoapBasis> basis;  ///< Null for the other methods.
    };
    struct Group;

    void clipGradients() const;
    void stepWithSoap(double rate);
    template <typename Rate>
    void update(const Group& group, const Rate& rate, double decay,
                const torch::Tensor& skip) const;

    OptimizerSettings settings_;
    std::vector<Slot> slots_;
    torch::Tensor steps_;
    double rate_ = 0;
    torch::Tensor rateOnDevice_;  ///< Undefined on the CPU.
};

/// Moves each parameter and running statistic of `average` towards that of `network`, keeping the
/// share `decay`. Counters are copied.
void updateEma(torch::nn::Module& average, const torch::nn::Module& network, double decay);

}  // namespace sharpbox
