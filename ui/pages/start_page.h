#pragma once

#include <QTreeWidget>

#include "ui/session/project_session.h"

class QLabel;

namespace sharpbox::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(const ProjectSession& projects, const Preferences& preferences);

signals:
    void demoRequested(int taskIndex);
    void newProjectRequested();
    void chooseConfigRequested();
    void chooseRunRequested();
    void openRequested(const QString& path);

private:
    QLayout* makeChoices(const Tasks& tasks);
    QWidget* makeRecent();
    void showRecent();

    const Preferences* preferences_;
    QTreeWidget* recent_ = new QTreeWidget;
    QLabel* noRecent_ = nullptr;
};

}  // namespace sharpbox::ui
