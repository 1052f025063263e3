#pragma once

#include <map>
#include <string>

#include <torch/torch.h>

#include "core/base/error.h"
#include "core/config/options.h"
#include "core/run/metric_log.h"
#include "core/run/run_log.h"

namespace sharpbox {

/// "auto", "cpu", "cuda" or "cuda:N". Asking for a card that is not there is an error at `where`.
torch::Device chooseDevice(const std::string& name, const Location& where = {});

/// The device for a run. `cardKey` is the other tool's own switch: false or 0 for the CPU, and true
/// or 1 for a card, whose absence is then a warning. Our `sharpbox.device` wins over it, and a
/// written "auto" says that either will do.
torch::Device deviceFor(const Options& options, const std::string& cardKey, RunLog& log);
/// The same, without the warning.
torch::Device deviceFor(const Options& options, const std::string& cardKey);

/// VRAM on a card, and the process's RAM on a CPU.
NamedValues memoryUse(torch::Device device);

std::map<std::string, std::string> libraryVersions();

/// Moves a network to `device`, with its kernels laid out channels last, as batches are.
void placeOn(torch::nn::Module& network, torch::Device device);

/// What one piece of inference may take: half of a card's free memory, or a share of the RAM.
std::uint64_t workingBytes(torch::Device device);

/// A generator of a run's own, so that nothing else in the process disturbs it.
torch::Generator seededGenerator(torch::Device device, std::uint64_t seed);

}  // namespace sharpbox
