#include "ui/session/run_list.h"

#include <set>

#include "core/base/files.h"
#include "core/run/run_folder.h"

namespace sharpbox::ui {
namespace {

void findRuns(const fs::path& folder, int depth, std::set<fs::path>& found, const Pulse& pulse) {
    pulse(0, 0);
    if (isRunFolder(folder)) {
        found.insert(folder);
    } else if (depth > 0) {
        for (const fs::path& inner : listFolders(folder)) findRuns(inner, depth - 1, found, pulse);
    }
}

ListedRun lookAt(const fs::path& folder) {
    ListedRun run{folder};
    try {
        run.info = readLiveRunInfo(folder);
    } catch (const Error& error) {
        run.info.status = RunStatus::Failed;
        run.info.failure = error.problems();
    }
    if (const auto states = listStates(folder); !states.empty())
        run.savedStep = states.front().step;
    return run;
}

}  // namespace

void RunList::addFolder(const fs::path& folder) {
    preferences_->rememberRunFolder(folder);
    job_.cancel();
    refresh();
}

void RunList::refresh() {
    // A slow network drive must get to the end of one look.
    if (job_.isBusy()) return;
    job_.start(
        [folders = preferences_->runFolders()](const Pulse& pulse) {
            std::set<fs::path> found;
            // A folder that is known to hold runs is searched one level deep, and its images not at
            // all.
            for (const fs::path& folder : folders) {
                const size_t before = found.size();
                findRuns(folder, 1, found, pulse);
                if (found.size() == before) findRuns(folder, 3, found, pulse);
            }
            std::vector<ListedRun> runs;
            std::ranges::transform(found, std::back_inserter(runs), lookAt);
            std::ranges::stable_sort(runs, std::greater(),
                                     [](const ListedRun& run) { return run.info.started; });
            return runs;
        },
        [this](std::vector<ListedRun> runs) {
            runs_ = std::move(runs);
            emit changed();
        });
}

}  // namespace sharpbox::ui
