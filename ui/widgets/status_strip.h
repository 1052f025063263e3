#pragma once

#include <QFrame>
#include <QProgressBar>

#include "ui/session/run_watcher.h"
#include "ui/session/training_session.h"
#include "ui/widgets/parts.h"

namespace sharpbox::ui {

/// A run at a glance: state, step, speed, time left and best score.
class StatusStrip : public QFrame {
    Q_OBJECT

public:
    StatusStrip(const TrainingSession& training, const RunWatcher& run);

private:
    struct Tile {
        ElidedLabel* title = new ElidedLabel("muted");
        ElidedLabel* figure = new ElidedLabel("figure");

        void show(const QString& titleText, const QString& figureText) const;
    };

    void refresh();
    QString stateText() const;
    Progress progress() const;
    void showBest();

    const TrainingSession* training_;
    const RunWatcher* run_;
    Tile state_, step_, speed_, time_, best_;
    QProgressBar* bar_ = new QProgressBar;
};

}  // namespace sharpbox::ui
