#pragma once

#include <cstdint>

#include <torch/torch.h>

// Getting networks, data and random numbers onto a device.
namespace sharpbox {

/// Moves a network to `device`, with its kernels laid out channels last, as batches are.
void placeOn(torch::nn::Module& network, torch::Device device);

/// A copy on `device` that the host does not wait for.
torch::Tensor upload(const torch::Tensor& tensor, torch::Device device);

/// The same for each that is defined.
std::vector<torch::Tensor> upload(std::vector<torch::Tensor> tensors, torch::Device device);

/// Constants as 32-bit floats on `device`, shaped to go with the channels of an NCHW batch.
torch::Tensor perChannel(at::ArrayRef<double> values, torch::Device device);

/// A row that is uploaded only once, as a recorded step needs. It must not be changed.
torch::Tensor constantOn(torch::Device device, at::ArrayRef<double> values,
                         torch::ScalarType type = torch::kFloat32);

/// Returns once the device has done all that it was given.
void synchronise(torch::Device device);

/// A generator of a run's own, so that nothing else in the process disturbs it.
torch::Generator seededGenerator(torch::Device device, std::uint64_t seed);

/// A dense tensor's own memory as one row, whatever the order of its axes.
torch::Tensor flatView(const torch::Tensor& tensor);

}  // namespace sharpbox
