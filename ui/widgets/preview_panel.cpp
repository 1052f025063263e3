#include "ui/widgets/preview_panel.h"

#include <algorithm>

#include "ui/commands.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/pane_grid.h"

namespace sharpbox::ui {

PreviewPanel::PreviewPanel(const RunWatcher& run)
    : run_(&run),
      previous_(button("previousPreview", {}, icon("left"), "flat")),
      next_(button("nextPreview", {}, icon("right"), "flat")) {
    setRole(this, "card");
    setMinimumSize(260, 160);
    auto* top = new QHBoxLayout;
    top->setSpacing(8);
    top->addWidget(label(tr("Preview"), "heading"));
    top->addWidget(caption_, 1);
    top->addWidget(previous_);
    top->addWidget(next_);
    placeholder_->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 12);
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(placeholder_, 1);
    column->addLayout(grid_, 1);
    grid_->setSpacing(6);

    previous_->setToolTip(commandToolTip(Command::Previous));
    next_->setToolTip(commandToolTip(Command::Next));
    for (QPushButton* each : {previous_, next_}) each->setAccessibleName(each->toolTip());
    connect(previous_, &QPushButton::clicked,
            addCommand(this, Command::Previous, [this] { turn(-1); }), &QAction::trigger);
    connect(next_, &QPushButton::clicked, addCommand(this, Command::Next, [this] { turn(1); }),
            &QAction::trigger);
    connect(&run, &RunWatcher::previewsChanged, this, &PreviewPanel::refresh);
    refresh();
}

void PreviewPanel::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    refresh();
}

void PreviewPanel::turn(int direction) {
    const auto count = static_cast<int>(run_->previews().samples.size());
    if (count > 0) first_ = (first_ + direction + count) % count;
    refresh();
}

void PreviewPanel::arrange(int rows, int columns) {
    qDeleteAll(headings_);
    headings_.clear();
    for (const auto& row : rows_) qDeleteAll(row);
    rows_.assign(rows, {});
    for (int column = 0; column < columns; ++column) {
        headings_.push_back(label({}, "muted"));
        grid_->addWidget(headings_.back(), 0, column, Qt::AlignHCenter);
        for (int row = 0; row < rows; ++row) {
            auto* view = new ImageView;
            connect(view, &ImageView::viewpointChanged, this,
                    [this, row](const Viewpoint& viewpoint) {
                        for (ImageView* other : rows_[row]) other->setViewpoint(viewpoint);
                    });
            connect(view, &ImageView::pointerMoved, this, [this](const QString& reading) {
                caption_->setFullText(reading.isEmpty() ? stepText_ : reading);
            });
            grid_->addWidget(view, row + 1, column);
            rows_[row].push_back(view);
        }
    }
    for (int row = 1; row < grid_->rowCount(); ++row)
        grid_->setRowStretch(row, row <= rows ? 1 : 0);
    for (int column = 0; column < grid_->columnCount(); ++column)
        grid_->setColumnStretch(column, column < columns ? 1 : 0);
}

void PreviewPanel::refresh() {
    const std::vector<Preview>& samples = run_->previews().samples;
    const auto count = static_cast<int>(samples.size());
    const int columns = count > 0 ? static_cast<int>(samples[0].panes.size()) : 0;
    int rows = 0;
    if (columns > 0) {
        const cv::Size shape = samples[0].panes[0].image.size();
        const double rowHeight = (width() - 24.0) / columns / shape.aspectRatio();
        rows = std::clamp(qRound((height() - 70) / rowHeight), 1, count);
    }
    if (rows != std::ssize(rows_) || columns != std::ssize(headings_)) arrange(rows, columns);
    for (int row = 0; row < rows; ++row) {
        const Preview& sample = samples[(first_ + row) % count];
        for (int column = 0; column < std::min<qsizetype>(columns, std::ssize(sample.panes));
             ++column) {
            headings_[column]->setText(titleOfRole(sample.panes[column].role));
            ImageView* view = rows_[row][column];
            view->setObjectName(QString::fromStdString(sample.panes[column].role));
            view->setAccessibleName(headings_[column]->text());
            view->setToolTip(plainToolTip(QString::fromStdString(sample.name)));
            view->setPicture(Picture(sample.panes[column].image), sample.panes[column].outlines);
        }
    }
    stepText_ = count > 0 ? tr("step %L1").arg(run_->previews().step) : QString();
    caption_->setFullText(stepText_);
    placeholder_->setVisible(rows == 0);
    previous_->setVisible(rows < count);
    next_->setVisible(rows < count);
}

}  // namespace sharpbox::ui
