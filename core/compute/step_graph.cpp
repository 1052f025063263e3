#include "core/compute/step_graph.h"

#include "core/compute/placement.h"

namespace sharpbox {

bool StepGraph::isSteady(std::int64_t kind, const Batches& batches) {
    // Those steps search for kernels and fill caches, which a recording cannot.
    constexpr int kWarmUp = 3;
    std::vector<std::int64_t> signature = {kind};
    for (const Tensors& batch : batches) {
        for (const torch::Tensor& tensor : batch) {
            signature.push_back(tensor.defined() ? tensor.dim() : -1);
            if (!tensor.defined()) continue;
            for (const at::IntArrayRef numbers : {tensor.sizes(), tensor.strides()})
                signature.insert(signature.end(), numbers.begin(), numbers.end());
        }
    }
    if (signature != signature_) forget();
    signature_ = std::move(signature);
    if (repeats_ == kWarmUp) return true;
    ++repeats_;
    return false;
}

void StepGraph::forget() {
    repeats_ = 0;
    graph_.reset();
    inputs_.clear();
}

void StepGraph::record(torch::Device device, const Batches& batches,
                       const std::function<void(Batches&)>& work) {
    if (graph_) return;
    inputs_ = batches;
    for (Tensors& batch : inputs_) {
        for (torch::Tensor& tensor : batch) {
            if (tensor.defined()) tensor = upload(tensor, device).clone();
        }
    }
    graph_ = gpu::capture(device, [&] {
        // A phase may put its results in a batch.
        Batches own = inputs_;
        work(own);
    });
}

void StepGraph::replay(const Batches& batches) const {
    for (size_t i = 0; i < batches.size(); ++i) {
        for (size_t part = 0; part < batches[i].size(); ++part) {
            const torch::Tensor& input = inputs_[i][part];
            if (input.defined()) input.copy_(upload(batches[i][part], input.device()));
        }
    }
    graph_->replay();
}

}  // namespace sharpbox
