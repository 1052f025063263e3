#pragma once

#include <QTimer>
#include <QTreeWidget>

#include "ui/runs/run_details.h"
#include "ui/runs/run_overlay.h"
#include "ui/session/project_session.h"
#include "ui/session/run_list.h"
#include "ui/session/run_queue.h"
#include "ui/widgets/problem_views.h"

namespace sharpbox::ui {

/// Every run, whoever writes it, with their curves over each other, and the queue.
class RunsPage : public QWidget {
    Q_OBJECT

public:
    RunsPage(RunList& runs, RunQueue& queue, const ProjectSession& projects);

    /// The ending, .csv or .png, decides what is written.
    void exportTo(const fs::path& file);

signals:
    void openRequested(const std::filesystem::path& runFolder);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* makeHeader();
    std::vector<fs::path> selectedRuns() const;
    void showRuns();
    void followSelection();
    void askAndExport(const char* ending, const QString& filter);

    RunList* runs_;
    QTreeWidget* list_ = table("runs", {tr("Run"), tr("State"), tr("Step"), tr("Best"), tr("Time"),
                                        tr("Started"), tr("Folder")});
    QLabel* empty_ = paragraph(tr("Runs of the projects that you open are listed here. Add a "
                                  "folder to follow those of the command line or a cluster."),
                               "muted");
    RunOverlay* overlay_ = new RunOverlay;
    RunDetails* details_ = new RunDetails;
    ProblemBanner* banner_ = new ProblemBanner;
    QPushButton* open_ = button("openListedRun", tr("Open"), icon("chart"));
    QTimer poll_;
};

}  // namespace sharpbox::ui
