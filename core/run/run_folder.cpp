#include "core/run/run_folder.h"

#include <algorithm>
#include <thread>

#include "core/base/clock.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace sharpbox {
namespace {

constexpr std::string_view kLockName = "run.lock";
constexpr std::string_view kStatesName = "training_states";

}  // namespace

bool isRunFolder(const fs::path& folder) {
    return isFile(folder / kRunInfoName);
}

bool isRunLive(const fs::path& folder) {
    return isFile(folder / kLockName) && os::FileLock(folder / kLockName).heldByOther();
}

std::unique_ptr<os::FileLock> lockRun(const fs::path& folder) {
    createFolder(folder);
    // A window that watches the run holds the lock for a moment, in isRunLive().
    for (int attempt = 0; attempt < 10; ++attempt) {
        auto lock = std::make_unique<os::FileLock>(folder / kLockName);
        if (!lock->heldByOther()) return lock;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    throw Error(msg("Another process is training in this folder."), {folder},
                msg("Stop it first, or give this run another name."));
}

fs::path archiveRun(const fs::path& folder) {
    if (!isFolder(folder) || fs::is_empty(folder)) return {};
    // Let go again at once: Windows cannot rename a folder that has an open file.
    lockRun(folder);
    fs::path archived = folder;
    archived += "_archived_" + timeStamp();
    archived = unusedPath(archived);
    fs::rename(folder, archived);
    return archived;
}

fs::path statePath(const fs::path& folder, std::int64_t step) {
    return folder / kStatesName / (std::to_string(step) + ".state");
}

std::vector<StateFile> listStates(const fs::path& folder) {
    std::vector<StateFile> states;
    if (!isFolder(folder / kStatesName)) return states;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / kStatesName)) {
        const auto step = parseInteger(toUtf8(entry.path().stem()));
        if (step && entry.path().extension() == ".state") states.push_back({*step, entry.path()});
    }
    std::ranges::sort(states, std::greater(), &StateFile::step);
    return states;
}

void setAsideStatesAfter(const fs::path& folder, std::int64_t step) {
    const fs::path aside = unusedPath(folder / kStatesName / ("set_aside_" + timeStamp()));
    for (const StateFile& state : listStates(folder)) {
        if (state.step <= step) break;
        createFolder(aside);
        fs::rename(state.file, aside / state.file.filename());
    }
}

void keepNewestStates(const fs::path& folder, size_t count) {
    const std::vector<StateFile> states = listStates(folder);
    for (size_t i = count; i < states.size(); ++i) {
        // One that another program holds open goes next time.
        std::error_code ignored;
        fs::remove(states[i].file, ignored);
    }
}

}  // namespace sharpbox
