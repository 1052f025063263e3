#include "ui/runs/queue_panel.h"

#include <QFileDialog>
#include <QVBoxLayout>

#include "ui/text.h"

namespace sharpbox::ui {

QueuePanel::QueuePanel(RunQueue& queue, const ProjectSession& projects)
    : queue_(&queue), projects_(&projects) {
    QPushButton* addFiles = button("queueConfigs", tr("Add configs…"), {}, "flat");
    auto* actions = new QHBoxLayout;
    actions->setSpacing(2);
    actions->addWidget(addOpen_);
    actions->addWidget(addFiles);
    actions->addStretch();
    actions->addWidget(up_);
    actions->addWidget(remove_);
    empty_->setAlignment(Qt::AlignCenter);
    list_->setAccessibleName(tr("Queue"));
    list_->setHeaderHidden(true);
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(list_, 1);
    column->addWidget(empty_, 1);
    column->addLayout(actions);
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins(0, 0, 0, 0);
    layout()->addWidget(titledCard(tr("Queue"), body, {start_}));

    connect(addOpen_, &QPushButton::clicked, this, [this] { add(*projects_->project()); });
    connect(addFiles, &QPushButton::clicked, this, &QueuePanel::addConfigs);
    connect(remove_, &QPushButton::clicked, this, [this] { queue_->remove(selected()); });
    connect(up_, &QPushButton::clicked, this, [this] {
        const int index = selected();
        queue_->moveUp(index);
        list_->setCurrentItem(list_->topLevelItem(index - 1));
    });
    connect(start_, &QPushButton::clicked, this,
            [this] { queue_->isRunning() ? queue_->hold() : queue_->start(); });
    connect(list_, &QTreeWidget::currentItemChanged, this, &QueuePanel::updateButtons);
    connect(&projects, &ProjectSession::edited, this, &QueuePanel::updateButtons);
    connect(&queue, &RunQueue::changed, this, &QueuePanel::refresh);
    refresh();
}

void QueuePanel::add(const Project& project) {
    try {
        throwIfErrors(project.check());
        emit failed({});
        queue_->add(project);
    } catch (const std::exception& cause) {
        emit failed(problemsOf(cause));
    }
}

void QueuePanel::addConfigs() {
    const QStringList files = QFileDialog::getOpenFileNames(
        this, tr("Configs to queue"), {}, tr("Configs (*.yml *.yaml);;All files (*)"));
    Problems refused;
    for (const QString& file : files) {
        try {
            const Project project = Project::open(toPath(file), projects_->tasks());
            throwIfErrors(project.check());
            queue_->add(project);
        } catch (const std::exception& cause) {
            refused.push_back(problemsOf(cause).front());
        }
    }
    if (!refused.empty()) emit failed(refused);
}

void QueuePanel::refresh() {
    const int before = selected();
    list_->clear();
    for (const RunQueue::Entry& entry : queue_->entries()) {
        const QStringList states = {tr("Waiting"), tr("Will resume"), tr("Finished"),
                                    tr("Failed: %1").arg(QString::fromStdString(entry.failure))};
        const bool isCurrent = list_->topLevelItemCount() == queue_->current();
        addRow(list_, {shown(entry.runFolder.filename()),
                       isCurrent ? tr("Training") : states[static_cast<int>(entry.state)]})
            ->setToolTip(0, plainToolTip(shown(entry.runFolder)));
    }
    list_->setCurrentItem(list_->topLevelItem(std::min(before, list_->topLevelItemCount() - 1)));
    list_->setVisible(!queue_->entries().empty());
    empty_->setVisible(queue_->entries().empty());
    if (!queue_->problems().empty()) emit failed(queue_->problems());
    updateButtons();
}

void QueuePanel::updateButtons() {
    addOpen_->setEnabled(projects_->project() != nullptr && !projects_->syntaxError());
    up_->setEnabled(selected() > 0);
    remove_->setEnabled(selected() >= 0 && selected() != queue_->current());
    start_->setText(queue_->isRunning() ? tr("Hold after this run") : tr("Start the queue"));
    start_->setEnabled(queue_->hasWork());
}

}  // namespace sharpbox::ui
