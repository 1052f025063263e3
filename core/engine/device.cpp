#include "core/engine/device.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/DeviceAccelerator.h>
#include <opencv2/core/version.hpp>
#include <torch/version.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/config/yaml_reader.h"

namespace sharpbox {

torch::Device chooseDevice(const std::string& name, const Location& where) {
    const std::string wanted = lowerAscii(name);
    if (wanted == "cpu") return torch::kCPU;
    const auto cards = std::int64_t{static_cast<std::uint8_t>(torch::cuda::device_count())};
    if (wanted == "auto") return cards > 0 ? torch::Device(torch::kCUDA, 0) : torch::kCPU;

    std::optional<std::int64_t> index;
    if (wanted == "cuda") index = 0;
    if (wanted.starts_with("cuda:")) index = parseInteger(wanted.substr(5));
    if (!index || *index < 0) {
        throw Error(msg("\"%1\" is not a device.", name), where,
                    msg("Use auto, cpu, cuda or cuda:N."));
    }
    if (*index >= cards) {
        throw Error(
            msg("There is no %1: this build of Sharpbox sees %2 CUDA cards.", name, cards), where,
            at::hasCUDA() || cards > 0
                ? msg("Check the driver and CUDA_VISIBLE_DEVICES, or use cpu.")
                : msg("Use cpu, or install an NVIDIA driver and the CUDA build of Sharpbox."));
    }
    return {torch::kCUDA, static_cast<c10::DeviceIndex>(*index)};
}

namespace {

std::optional<bool> wantsCard(const Options& options, const std::string& cardKey) {
    return options.text("sharpbox.device") == "auto" && options.isSet(cardKey)
               ? parsePlainScalar(options.text(cardKey)).toFlag()
               : std::nullopt;
}

}  // namespace

torch::Device deviceFor(const Options& options, const std::string& cardKey) {
    return chooseDevice(
        wantsCard(options, cardKey) == false ? "cpu" : options.text("sharpbox.device"),
        options.locate("sharpbox.device"));
}

torch::Device deviceFor(const Options& options, const std::string& cardKey, RunLog& log) {
    const torch::Device device = deviceFor(options, cardKey);
    if (wantsCard(options, cardKey) == true && device.is_cpu() &&
        !options.isSet("sharpbox.device")) {
        log.report(options.warning(cardKey,
                                   msg("No CUDA card was found, so training runs on the CPU."),
                                   msg("If there is one, check its driver, and that this is the "
                                       "CUDA build of Sharpbox.")));
    }
    return device;
}

NamedValues memoryUse(torch::Device device) {
    const auto value = [](std::string_view name, auto bytes) {
        return std::pair(std::string(name), static_cast<double>(bytes));
    };
    if (device.is_cpu()) return {value(kRamName, os::processMemoryBytes())};
    const auto stats = at::accelerator::getDeviceStats(device.index());
    constexpr auto kAllPools = static_cast<size_t>(c10::CachingAllocator::StatType::AGGREGATE);
    // The peak, because between steps the activations are gone.
    NamedValues values = {
        value(kVramAllocatedName, stats.allocated_bytes[kAllPools].peak),
        value(kVramReservedName, stats.reserved_bytes[kAllPools].current),
        value(kVramTotalName, at::accelerator::getMemoryInfo(device.index()).second)};
    at::accelerator::resetPeakStats(device.index());
    return values;
}

std::map<std::string, std::string> libraryVersions() {
    return {{"sharpbox", kVersion}, {"libtorch", TORCH_VERSION}, {"opencv", CV_VERSION}};
}

void placeOn(torch::nn::Module& network, torch::Device device) {
    network.to(device);
    for (const torch::Tensor& parameter : network.parameters()) {
        if (parameter.dim() == 4) {
            parameter.set_data(parameter.detach().contiguous(torch::MemoryFormat::ChannelsLast));
        }
    }
}

std::uint64_t workingBytes(torch::Device device) {
    // The total and not what is free, so that on one machine tiles are always the same.
    return device.is_cpu() ? std::min(os::totalMemoryBytes() / 8, std::uint64_t{2} << 30U)
                           : at::accelerator::getMemoryInfo(device.index()).first / 2;
}

torch::Generator seededGenerator(torch::Device device, std::uint64_t seed) {
    if (device.is_cpu()) return at::make_generator<at::CPUGeneratorImpl>(seed);
    torch::Generator generator = at::globalContext()
                                     .getAcceleratorHooksInterface(device.type())
                                     .getNewGenerator(device.index());
    generator.set_current_seed(seed);
    return generator;
}

}  // namespace sharpbox
