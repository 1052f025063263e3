#include "ui/widgets/problem_views.h"

#include <algorithm>

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QKeyEvent>

#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/parts.h"

namespace sharpbox::ui {

ProblemList::ProblemList() {
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(QListView::Adjust);
    setSpacing(1);
    setIconSize({16, 16});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
}

void ProblemList::add(const Problem& problem) {
    addItem(new QListWidgetItem(icon(problem.severity), shown(problem)));
}

void ProblemList::setProblems(const Problems& problems) {
    clear();
    for (const Problem& problem : problems) add(problem);
}

int ProblemList::contentHeight() {
    doItemsLayout();
    return contentsSize().height() + 2;
}

void ProblemList::keyPressEvent(QKeyEvent* event) {
    if (!event->matches(QKeySequence::Copy)) {
        QListWidget::keyPressEvent(event);
        return;
    }
    QStringList lines;
    for (const QListWidgetItem* item : selectedItems()) lines << item->text();
    QGuiApplication::clipboard()->setText(lines.join('\n'));
}

ProblemBanner::ProblemBanner(const QString& buttonText) {
    setObjectName("banner");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 7, 10, 7);
    row->addWidget(list_, 1);
    if (!buttonText.isEmpty()) {
        QPushButton* action = button("bannerButton", buttonText, {}, "flat");
        row->addWidget(action, 0, Qt::AlignTop);
        connect(action, &QPushButton::clicked, this, &ProblemBanner::buttonClicked);
    }
    hide();
}

void ProblemBanner::setProblems(const Problems& problems) {
    Problems worstFirst = problems;
    std::ranges::stable_sort(worstFirst, std::greater(), &Problem::severity);
    list_->setProblems(worstFirst);
    setRole(this, hasErrors(problems) ? "error" : "");
    setVisible(!problems.empty());
    fitHeight();
}

void ProblemBanner::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) fitHeight();
}

void ProblemBanner::fitHeight() {
    list_->setFixedHeight(std::min(list_->contentHeight(), 6 * fontMetrics().lineSpacing()));
}

}  // namespace sharpbox::ui
