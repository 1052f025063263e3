#pragma once

#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "ui/session/project_session.h"
#include "ui/session/run_list.h"
#include "ui/session/run_queue.h"

class QLabel;

namespace sharpbox::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(const ProjectSession& projects, const Preferences& preferences, const RunList& runs,
              const RunQueue& queue);

signals:
    void demoRequested(int taskIndex);
    void newProjectRequested();
    void chooseConfigRequested();
    void chooseRunRequested();
    void openRequested(const QString& path);
    void resumeRequested(const std::filesystem::path& runFolder);
    void queueRequested();

private:
    QLayout* makeChoices(const Tasks& tasks);
    QWidget* makeRecent();
    void showRecent();
    void showOffers();
    void addOffer(const QString& text, QPushButton* action);

    const Preferences* preferences_;
    const RunList* runs_;
    const RunQueue* queue_;
    QVBoxLayout* offers_ = new QVBoxLayout;
    QStringList offered_;
    QTreeWidget* recent_ = new QTreeWidget;
    QLabel* noRecent_ = nullptr;
};

}  // namespace sharpbox::ui
