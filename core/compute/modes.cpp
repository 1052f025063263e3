#include "core/compute/modes.h"

#include "core/compute/placement.h"

namespace sharpbox {
namespace {

thread_local StepChance* currentChance = nullptr;
thread_local int plainScopes = 0;

void forEachFoldable(torch::nn::Module& module, void (Foldable::*action)()) {
    if (auto* layer = dynamic_cast<Foldable*>(&module)) (layer->*action)();
    for (const auto& child : module.children()) forEachFoldable(*child, action);
}

}  // namespace

void setEvaluationMode(torch::nn::Module& network) {
    const torch::NoGradGuard noGradients;
    // First, so that running out of memory leaves the mode as it was.
    try {
        forEachFoldable(network, &Foldable::fold);
    } catch (const std::exception&) {
        forEachFoldable(network, &Foldable::unfold);
        throw;
    }
    network.eval();
}

Evaluating::Evaluating(torch::nn::Module& network)
    : network_(&network), wasTraining_(network.is_training()) {
    if (wasTraining_) setEvaluationMode(network);
}

Evaluating::~Evaluating() {
    if (!wasTraining_) return;
    forEachFoldable(*network_, &Foldable::unfold);
    network_->train();
}

PlainKernels::PlainKernels() {
    ++plainScopes;
}

PlainKernels::~PlainKernels() {
    --plainScopes;
}

bool PlainKernels::areWanted() {
    return plainScopes > 0;
}

StepChance::StepChance(std::uint64_t seed, std::vector<DropoutMask>* kept)
    : kept_(kept), seed_(seed) {
    currentChance = this;
}

StepChance::~StepChance() {
    currentChance = nullptr;
}

torch::Tensor StepChance::dropoutMask(at::IntArrayRef shape, double rate, torch::Device device) {
    TORCH_CHECK(currentChance != nullptr, "A layer draws at random outside a training step");
    std::vector<DropoutMask>* kept = currentChance->kept_;
    if (kept == nullptr) return currentChance->draw(shape, rate, device);
    if (currentChance->given_ == kept->size())
        kept->push_back({rate, currentChance->draw(shape, rate, device)});
    return (*kept)[currentChance->given_++].values;
}

void StepChance::drawAgain(const std::vector<DropoutMask>& masks) {
    for (const auto& [rate, values] : masks)
        values.copy_(draw(values.sizes(), rate, values.device()));
}

torch::Tensor StepChance::draw(at::IntArrayRef shape, double rate, torch::Device device) {
    if (!generator_) generator_ = seededGenerator(device, seed_);
    return (torch::rand(shape, generator_, torch::device(device)) >= rate) / (1 - rate);
}

torch::Tensor dropPath(const torch::Tensor& branch, double rate, bool isTraining) {
    if (!isTraining || rate == 0) return branch;
    std::vector<std::int64_t> shape(branch.dim(), 1);
    shape[0] = branch.size(0);
    return branch * StepChance::dropoutMask(shape, rate, branch.device()).to(branch.scalar_type());
}

}  // namespace sharpbox
