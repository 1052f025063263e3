#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/os_machine.h"
#include "core/base/paths.h"

// What the doctor knows of a machine. A CUDA version is 1000 x major + 10 x minor, and a
// capability is 10 x major + minor. 0 and empty stand for a reading that is missing.
namespace sharpbox {

struct Card {
    std::string name;
    std::string uuid;
    int capability = 0;
    std::uint64_t memoryBytes = 0;
    std::string failure;  ///< Of the trial kernels, if they were run and failed.
};

/// What NVML says. It sees every NVIDIA card, even those that are hidden from CUDA.
struct DriverFacts {
    enum class State : std::uint8_t { Absent, NotLoaded, Mismatched, Broken, Working };

    State state = State::Absent;
    std::string version;
    int cudaLevel = 0;  ///< The newest CUDA that it runs.
    std::vector<Card> cards;
};

/// What LibTorch says.
struct BuildFacts {
    std::string libtorch;
    int cuda = 0;  ///< 0 for a CPU-only build.
    bool isRocm = false;
    std::string cudnn;
    std::string loadedCudnn;
    std::vector<int> capabilities;  ///< That it has machine code for.
    int portableFrom = 0;           ///< Cards from this capability up can compile its PTX.
    std::vector<Card> cards;
    std::string failure;  ///< Why CUDA offers no card, in its own words.
};

struct Toolkit {
    fs::path folder;
    int version = 0;
};

struct MachineFacts {
    os::System system;
    std::uint64_t ramBytes = 0;
    fs::path diskFolder;
    std::optional<std::uint64_t> freeDiskBytes;
    std::vector<os::DisplayAdapter> adapters;
    DriverFacts driver;
    BuildFacts build;
    std::vector<Toolkit> toolkits;
    std::optional<std::string> visibleDevices;  ///< CUDA_VISIBLE_DEVICES.
    bool allowsDuplicateOpenMp = false;         ///< KMP_DUPLICATE_LIB_OK.
    std::vector<fs::path> loadedLibraries;
    std::vector<fs::path> librariesOnPath;  ///< CUDA's, cuDNN's and OpenMP's, in search order.
};

}  // namespace sharpbox
