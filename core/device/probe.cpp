#include "core/device/probe.h"

#include <algorithm>
#include <fstream>
#include <regex>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/device/nvml.h"

namespace sharpbox {
namespace {

/// From its header, which is quicker and safer than running its compiler.
int versionOfToolkit(const fs::path& folder) {
    std::ifstream header(folder / "include" / "cuda.h");
    constexpr std::string_view kStart = "#define CUDA_VERSION";
    for (std::string line; std::getline(header, line);) {
        if (line.starts_with(kStart))
            return static_cast<int>(parseInteger(trim(line.substr(kStart.size()))).value_or(0));
    }
    return 0;
}

std::vector<Toolkit> findToolkits() {
    std::vector<fs::path> folders;
    for (const fs::path& folder : os::searchPath("PATH")) {
        for (const char* name : {"nvcc", "nvcc.exe"}) {
            std::error_code missing;
            const fs::path compiler = fs::canonical(folder / name, missing);
            if (!missing) folders.push_back(compiler.parent_path().parent_path());
        }
    }
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
        folders.push_back(fromUtf8(os::environmentVariable(variable)));
    std::vector<Toolkit> toolkits;
    for (const fs::path& folder : folders) {
        std::error_code missing;
        const fs::path real = fs::canonical(folder, missing);
        const auto isSame = [&](const Toolkit& known) {
            return known.folder == real ||
                   isSameFile(known.folder / "include/cuda.h", real / "include/cuda.h");
        };
        if (!missing && std::ranges::none_of(toolkits, isSame))
            toolkits.push_back({real, versionOfToolkit(real)});
    }
    return toolkits;
}

std::vector<fs::path> findLibraries(const std::string& variable) {
    std::vector<fs::path> files;
    for (const fs::path& folder : os::searchPath(variable)) {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            if (kindOfLibrary(entry->path()) == LibraryKind::Other) continue;
            std::error_code broken;
            const fs::path real = fs::canonical(entry->path(), broken);
            if (!broken && std::ranges::count(files, real) == 0) files.push_back(real);
        }
    }
    return files;
}

}  // namespace

MachineFacts probeMachine(BuildFacts build, const fs::path& diskFolder) {
    MachineFacts facts{.system = os::system(),
                       .ramBytes = os::totalMemoryBytes(),
                       .diskFolder = absolutePath(diskFolder),
                       .adapters = os::displayAdapters(),
                       .driver = Nvml().driver(),
                       .build = std::move(build),
                       .toolkits = findToolkits()};
    fs::path existing = facts.diskFolder;
    while (!pathExists(existing) && existing.has_relative_path()) existing = existing.parent_path();
    std::error_code error;
    if (const fs::space_info space = fs::space(existing, error); !error)
        facts.freeDiskBytes = space.available;
    if (os::hasEnvironmentVariable("CUDA_VISIBLE_DEVICES"))
        facts.visibleDevices = os::environmentVariable("CUDA_VISIBLE_DEVICES");
    facts.allowsDuplicateOpenMp =
        lowerAscii(os::environmentVariable("KMP_DUPLICATE_LIB_OK")) == "true";
    for (const fs::path& file : os::loadedLibraries()) {
        // Several names often lead to one file.
        const fs::path real = fs::canonical(file, error);
        if (!error && std::ranges::count(facts.loadedLibraries, real) == 0)
            facts.loadedLibraries.push_back(real);
    }
    facts.librariesOnPath =
        findLibraries(facts.system.windowsBuild > 0 ? "PATH" : "LD_LIBRARY_PATH");
    return facts;
}

void readArchitectures(std::string_view config, BuildFacts& build) {
    const std::string text(config);
    const std::regex target(R"(code=(sm|compute)_(\d{2,3}))");
    for (std::sregex_iterator match(text.begin(), text.end(), target), end; match != end; ++match) {
        const int capability = std::stoi((*match)[2]);
        if ((*match)[1] == "sm") {
            build.capabilities.push_back(capability);
        } else if (build.portableFrom == 0 || capability < build.portableFrom) {
            build.portableFrom = capability;
        }
    }
}

LibraryKind kindOfLibrary(const fs::path& file) {
    const std::string name = lowerAscii(toUtf8(file.filename()));
    if (!name.ends_with(".dll") && name.find(".so") == std::string::npos) return LibraryKind::Other;
    const auto startsWith = [&](std::initializer_list<const char*> starts) {
        return std::ranges::any_of(starts,
                                   [&](const char* start) { return name.starts_with(start); });
    };
    if (startsWith({"libcudart.", "libcudart-", "cudart64_"})) return LibraryKind::CudaRuntime;
    if (startsWith({"libcudnn.", "libcudnn-", "cudnn64_"})) return LibraryKind::Cudnn;
    return startsWith({"libomp.", "libomp1", "libiomp5.", "libiomp5md.", "libgomp.", "libgomp-"})
               ? LibraryKind::OpenMp
               : LibraryKind::Other;
}

}  // namespace sharpbox
