#pragma once

#include <vector>

#include <QObject>

#include "core/run/run_info.h"
#include "ui/session/latest_job.h"
#include "ui/session/preferences.h"

namespace sharpbox::ui {

struct ListedRun {
    fs::path folder;
    RunInfo info;
    std::int64_t savedStep = -1;  ///< Of its newest state, if it has one.
};

/// Every run in the folders that the preferences know, the newest first.
class RunList : public QObject {
    Q_OBJECT

public:
    explicit RunList(Preferences& preferences) : preferences_(&preferences) {}

    const std::vector<ListedRun>& runs() const { return runs_; }
    /// Remembers a run, or a folder that has runs up to three levels down.
    void addFolder(const fs::path& folder);
    /// Looks again, in the background.
    void refresh();

signals:
    void changed();

private:
    Preferences* preferences_;
    std::vector<ListedRun> runs_;

    LatestJob job_;
};

}  // namespace sharpbox::ui
