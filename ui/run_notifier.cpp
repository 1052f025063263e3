#include "ui/run_notifier.h"

#include <utility>

#include <QApplication>
#include <QWidget>

#include "ui/text.h"

namespace sharpbox::ui {

RunNotifier::RunNotifier(const TrainingSession& training, QWidget* window)
    : QObject(window), window_(window) {
    connect(&training, &TrainingSession::ended, this, [this, &training](const Problems& errors) {
        const QString run = shown(training.runFolder().filename());
        if (!errors.empty()) {
            announce(tr("%1 has failed").arg(run), shown(errors.front().what),
                     QSystemTrayIcon::Critical);
        } else if (training.hasFinished()) {
            announce(tr("%1 has finished").arg(run), tr("Its weights are saved."),
                     QSystemTrayIcon::Information);
        }
    });
    connect(&training, &TrainingSession::changed, this, [this, &training] {
        const Activity activity = training.progress().activity;
        if (std::exchange(activity_, activity) == activity) return;
        if (activity == Activity::WaitingForRoom) {
            announce(tr("The disk is full"), tr("The run goes on once there is room."),
                     QSystemTrayIcon::Warning);
        } else if (activity == Activity::WaitingForFile) {
            announce(tr("A file of the run is in use"),
                     tr("The run goes on once the other program has closed it."),
                     QSystemTrayIcon::Warning);
        }
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this,
            [this](Qt::ApplicationState state) {
                if (state == Qt::ApplicationActive && tray_ != nullptr) tray_->hide();
            });
}

void RunNotifier::announce(const QString& title, const QString& text,
                           QSystemTrayIcon::MessageIcon kind) {
    emit announced(title, text);
    if (window_->isActiveWindow()) return;
    QApplication::alert(window_);
    if (!QSystemTrayIcon::isSystemTrayAvailable()) return;
    // Desktops show messages only for an icon in their tray, so one stands there for the while.
    if (tray_ == nullptr) {
        tray_ = new QSystemTrayIcon(window_->windowIcon(), this);
        const auto comeForward = [this] {
            window_->setWindowState(window_->windowState() & ~Qt::WindowMinimized);
            window_->raise();
            window_->activateWindow();
        };
        connect(tray_, &QSystemTrayIcon::messageClicked, this, comeForward);
        connect(tray_, &QSystemTrayIcon::activated, this, comeForward);
    }
    tray_->show();
    // Linux desktops read the text as markup.
    tray_->showMessage(title, QString(text).replace('<', QChar(0x2039)), kind);
}

}  // namespace sharpbox::ui
