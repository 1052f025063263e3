#include "tests/stand_in_gpu/recording.h"

#include <atomic>
#include <ranges>

#include <c10/util/ScopeExit.h>

#include "core/compute/gpu.h"

namespace sharpbox {
namespace {

struct Recording : gpu::Graph {
    void replay() override {
        const torch::NoGradGuard noGradients;
        for (const auto& kernel : kernels) kernel();
    }

    std::vector<std::function<void()>> kernels;
    std::vector<c10::Storage> memory;
    std::vector<std::pair<torch::Tensor, torch::Tensor>> overwritten;
};

// Not for one thread alone, since a backward pass has its own.
std::atomic<Recording*> current = nullptr;

}  // namespace

bool stand_in::isRecording() {
    return current != nullptr;
}

void stand_in::refuseWhileRecording(const std::string& what) {
    TORCH_CHECK(!isRecording(), what, " is not permitted when stream is capturing");
}

void stand_in::recordWrite(const torch::Tensor& hostView) {
    if (isRecording() && hostView.numel() > 0)
        current.load()->overwritten.emplace_back(hostView, hostView.clone());
}

void stand_in::recordUse(const torch::Tensor& tensor) {
    if (isRecording() && tensor.defined()) current.load()->memory.push_back(tensor.storage());
}

void stand_in::recordKernel(std::function<void()> again) {
    if (isRecording()) current.load()->kernels.push_back(std::move(again));
}

std::unique_ptr<gpu::Graph> gpu::capture(c10::Device /*device*/,
                                         const std::function<void()>& work) {
    auto recording = std::make_unique<Recording>();
    current = recording.get();
    const auto undo = c10::make_scope_exit([] {
        auto& overwritten = current.exchange(nullptr)->overwritten;
        for (const auto& [view, before] : std::views::reverse(overwritten)) view.copy_(before);
        overwritten.clear();
    });
    work();
    return recording;
}

}  // namespace sharpbox
