#pragma once

#include <QObject>
#include <QSystemTrayIcon>

#include "ui/session/training_session.h"

namespace sharpbox::ui {

/// Tells whoever is in another program that a run has finished or failed, or cannot save.
class RunNotifier : public QObject {
    Q_OBJECT
public:
    /// Belongs to `window`.
    RunNotifier(const TrainingSession& training, QWidget* window);

signals:
    /// Also while the window is in front, when the desktop is not told.
    void announced(const QString& title, const QString& text);

private:
    void announce(const QString& title, const QString& text, QSystemTrayIcon::MessageIcon kind);

    QWidget* window_;
    QSystemTrayIcon* tray_ = nullptr;
    Activity activity_ = Activity::Preparing;
};

}  // namespace sharpbox::ui
