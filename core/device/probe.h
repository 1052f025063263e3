#pragma once

#include <string_view>

#include "core/device/facts.h"

namespace sharpbox {

/// Looks at this machine. `diskFolder` is where runs will go, and need not exist yet.
MachineFacts probeMachine(BuildFacts build, const fs::path& diskFolder);

/// Fills in the CUDA architectures from the text of LibTorch's show_config().
void readArchitectures(std::string_view config, BuildFacts& build);

enum class LibraryKind : std::uint8_t { Other, CudaRuntime, Cudnn, OpenMp };

/// By its file's name, on either system.
LibraryKind kindOfLibrary(const fs::path& file);

}  // namespace sharpbox
