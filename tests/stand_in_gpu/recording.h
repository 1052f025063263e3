// What a CUDA graph does, for the stand-in cards: the same kernels again, on the same memory, with
// every number that came from the host as it was then.
#pragma once

#include <functional>
#include <string>

#include <torch/types.h>

namespace sharpbox::stand_in {

bool isRecording();
/// As a card does, for what cannot be recorded.
void refuseWhileRecording(const std::string& what);

/// A kernel has to run for its results' shapes. What it is about to overwrite is put back
/// afterwards.
void recordWrite(const torch::Tensor& hostView);
/// So that nothing else is given the tensor's memory.
void recordUse(const torch::Tensor& tensor);
void recordKernel(std::function<void()> again);

}  // namespace sharpbox::stand_in
