#include "core/compute/placement.h"

#include <map>
#include <mutex>

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/DeviceAccelerator.h>

namespace sharpbox {

void placeOn(torch::nn::Module& network, torch::Device device) {
    network.to(device);
    for (const torch::Tensor& parameter : network.parameters()) {
        if (parameter.dim() == 4) {
            parameter.set_data(parameter.detach().contiguous(torch::MemoryFormat::ChannelsLast));
        }
    }
}

torch::Tensor upload(const torch::Tensor& tensor, torch::Device device) {
    if (tensor.device() == device) return tensor;
    // Pinning for another card than the current one would take memory on both.
    const c10::DeviceGuard current(device);
    return tensor.pin_memory().to(device, tensor.scalar_type(), true);
}

std::vector<torch::Tensor> upload(std::vector<torch::Tensor> tensors, torch::Device device) {
    for (torch::Tensor& tensor : tensors) {
        if (tensor.defined()) tensor = upload(tensor, device);
    }
    return tensors;
}

torch::Tensor perChannel(at::ArrayRef<double> values, torch::Device device) {
    return constantOn(device, values).view({1, -1, 1, 1});
}

torch::Tensor constantOn(torch::Device device, at::ArrayRef<double> values,
                         torch::ScalarType type) {
    if (device.is_cpu()) return torch::tensor(values, type);
    using Key = std::tuple<c10::DeviceIndex, torch::ScalarType, std::vector<double>>;
    static std::mutex mutex;
    // Never destroyed, since the driver may be gone by then.
    static auto* const uploaded = new std::map<Key, torch::Tensor>;
    const std::scoped_lock lock(mutex);
    torch::Tensor& row = (*uploaded)[{device.index(), type, values.vec()}];
    if (!row.defined()) row = upload(torch::tensor(values, type), device);
    return row;
}

void synchronise(torch::Device device) {
    if (!device.is_cpu()) at::accelerator::synchronizeDevice(device.index());
}

torch::Generator seededGenerator(torch::Device device, std::uint64_t seed) {
    if (device.is_cpu()) return at::make_generator<at::CPUGeneratorImpl>(seed);
    torch::Generator generator = at::globalContext()
                                     .getAcceleratorHooksInterface(device.type())
                                     .getNewGenerator(device.index());
    generator.set_current_seed(seed);
    return generator;
}

torch::Tensor flatView(const torch::Tensor& tensor) {
    TORCH_CHECK(tensor.is_non_overlapping_and_dense(), "A tensor with gaps has no flat view");
    return tensor.detach().as_strided({tensor.numel()}, {1});
}

}  // namespace sharpbox
