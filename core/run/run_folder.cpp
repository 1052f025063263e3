#include "core/run/run_folder.h"

#include <algorithm>
#include <set>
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
    renamePatiently(folder, archived);
    return archived;
}

bool isArchivedRun(const fs::path& folder) {
    return toUtf8(folder.filename()).find("_archived_") != std::string::npos;
}

fs::path statePath(const fs::path& folder, std::int64_t step) {
    return folder / kStatesName / (std::to_string(step) + ".state");
}

std::vector<StateFile> listNumbered(const fs::path& folder, std::string_view prefix,
                                    std::string_view ending) {
    std::vector<StateFile> files;
    if (!isFolder(folder)) return files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string stem = toUtf8(entry.path().stem());
        if (!stem.starts_with(prefix) || entry.path().extension() != ending) continue;
        if (const auto step = parseInteger(stem.substr(prefix.size())))
            files.push_back({*step, entry.path()});
    }
    std::ranges::sort(files, std::greater(), &StateFile::step);
    return files;
}

std::vector<StateFile> listStates(const fs::path& folder) {
    return listNumbered(folder / kStatesName, "", ".state");
}

void setAsideStatesAfter(const fs::path& folder, std::int64_t step) {
    const fs::path aside = unusedPath(folder / kStatesName / ("set_aside_" + timeStamp()));
    for (const StateFile& state : listStates(folder)) {
        if (state.step <= step) break;
        createFolder(aside);
        renamePatiently(state.file, aside / state.file.filename());
    }
}

fs::path latestStatePath(const fs::path& folder) {
    return folder / kStatesName / "latest.state";
}

void linkLatestState(const fs::path& folder, const Retention& retention) {
    const std::vector<StateFile> states = listStates(folder);
    if (states.empty()) return;
    if (retention.linksLatest) {
        linkFileAtomically(states.front().file, latestStatePath(folder));
    } else {
        std::error_code ignored;
        fs::remove(latestStatePath(folder), ignored);
    }
}

bool isPinned(const fs::path& folder, std::int64_t step) {
    return pathExists(statePath(folder, step).replace_extension(".pin"));
}

void setPinned(const fs::path& folder, std::int64_t step, bool pinned) {
    const fs::path pin = statePath(folder, step).replace_extension(".pin");
    if (pinned) {
        writeFileAtomically(pin, "");
    } else {
        fs::remove(pin);
    }
}

void removeAllBut(size_t count, const std::vector<StateFile>& files, const fs::path& folder,
                  std::int64_t bestStep) {
    std::set<std::int64_t> newest;
    for (const StateFile& each : files) newest.insert(each.step);
    while (newest.size() > count) newest.erase(newest.begin());
    for (const auto& [step, file] : files) {
        if (newest.contains(step) || step == bestStep || isPinned(folder, step)) continue;
        // One that another program holds open goes next time.
        std::error_code ignored;
        fs::remove(file, ignored);
    }
}

void removeUnfinishedFiles(const fs::path& folder) {
    std::vector<fs::path> places = listFolders(folder);
    places.push_back(folder);
    std::error_code ignored;
    for (const fs::path& place : places) {
        for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
            if (entry.path().extension() == ".partial" && isFile(entry.path()))
                fs::remove(entry.path(), ignored);
        }
    }
}

}  // namespace sharpbox
