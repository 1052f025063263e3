#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/os.h"
#include "core/base/paths.h"

// Where things lie in a run folder, and who may write there.
namespace sharpbox {

inline constexpr std::string_view kRunInfoName = "run.json";
inline constexpr std::string_view kRunConfigName = "config.yml";
inline constexpr std::string_view kMetricsName = "metrics.jsonl";

bool isRunFolder(const fs::path& folder);

/// Whether some process is training in `folder` now.
bool isRunLive(const fs::path& folder);

/// Creates `folder` and keeps other writers out while the result lives. Throws if one is there.
std::unique_ptr<os::FileLock> lockRun(const fs::path& folder);

/// Renames a folder that holds anything, so that a new run never overwrites an old one. Returns the
/// new name, or an empty path if there was nothing to keep.
fs::path archiveRun(const fs::path& folder);

struct StateFile {
    std::int64_t step = 0;
    fs::path file;
};

fs::path statePath(const fs::path& folder, std::int64_t step);

/// The newest first.
std::vector<StateFile> listStates(const fs::path& folder);

/// Moves the states after `step` into a subfolder, so that going back to an earlier state neither
/// loses them nor lets the next resume jump ahead to them.
void setAsideStatesAfter(const fs::path& folder, std::int64_t step);

void keepNewestStates(const fs::path& folder, size_t count);

}  // namespace sharpbox
