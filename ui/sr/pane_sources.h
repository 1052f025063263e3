#pragma once

#include <array>

#include <QFrame>
#include <QSlider>

#include "ui/sr/compare_session.h"
#include "ui/widgets/path_picker.h"

namespace sharpbox::ui {

/// What each pane shows, and a slider through the checkpoints of the first pane that shows a run's.
class PaneSources : public QFrame {
    Q_OBJECT

public:
    explicit PaneSources(CompareSession& session);

    /// The run whose checkpoints, and whose neighbours' best, are offered. May be empty.
    void setRun(const fs::path& runFolder);
    /// In the pane that the slider moves, or else the second, or if that is taken the fourth.
    void showModel(const fs::path& weights);
    /// That of the first pane that has one. Empty if none has.
    fs::path firstModel() const;

private:
    std::vector<PathPicker::Choice> choices(bool isOptional) const;
    /// Null if there is none.
    PathPicker* scrubbedPane() const;
    fs::path scrubbedFolder() const;
    std::vector<fs::path> chosenPaths() const;
    void apply();
    /// In the background, since a run may be on a slow drive.
    void look();
    void offer(std::vector<sr::Candidate> models);
    void showCheckpoints();

    CompareSession* session_;
    fs::path run_;
    std::array<PathPicker*, 4> pickers_{};
    QSlider* scrubber_ = new QSlider(Qt::Horizontal);
    QLabel* step_ = label({}, "muted");
    std::vector<sr::Candidate> models_;
    std::vector<fs::path> checkpoints_;
    QTimer poll_;
    LatestJob looking_;
};

}  // namespace sharpbox::ui
