#pragma once

#include <map>
#include <string>

#include <torch/torch.h>

#include "core/base/error.h"
#include "core/run/metric_log.h"

namespace sharpbox {

/// "auto", "cpu", "cuda" or "cuda:N". Asking for a card that is not there is an error at `where`.
torch::Device chooseDevice(const std::string& name, const Location& where = {});

/// VRAM on a card, and the process's RAM on a CPU.
NamedValues memoryUse(torch::Device device);

std::map<std::string, std::string> libraryVersions();

/// Moves a network to `device`, with its kernels laid out channels last, as batches are.
void placeOn(torch::nn::Module& network, torch::Device device);

}  // namespace sharpbox
