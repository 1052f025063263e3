#include "ui/models/problem_table.h"

#include <QHeaderView>

#include "ui/text.h"
#include "ui/theme.h"

namespace sharpbox::ui {

ProblemTable::ProblemTable(QString fixTitle, QObject* parent)
    : QAbstractTableModel(parent),
      fixTitle_(std::move(fixTitle)),
      icons_{icon(Severity::Note), icon(Severity::Warning), icon(Severity::Error)} {}

void ProblemTable::setProblems(size_t count, std::function<const Problem&(int)> problemAt) {
    beginResetModel();
    count_ = static_cast<int>(count);
    problemAt_ = std::move(problemAt);
    endResetModel();
}

QTreeView* ProblemTable::makeView(const QString& name) {
    auto* view = new QTreeView;
    view->setObjectName(name);
    view->setModel(this);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setColumnWidth(0, 9 * view->fontMetrics().height());
    view->setColumnWidth(1, 21 * view->fontMetrics().height());
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return view;
}

int ProblemTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : count_;
}

int ProblemTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 3;
}

QVariant ProblemTable::data(const QModelIndex& index, int role) const {
    const Problem& problem = problemAt_(index.row());
    if (role == Qt::ToolTipRole) return plainToolTip(shown(problem));
    if (role == Qt::DecorationRole && index.column() == 0)
        return icons_[static_cast<int>(problem.severity)];
    if (role != Qt::DisplayRole) return {};
    if (index.column() == 0)
        return QString::fromStdString(
            Location{problem.where.file.filename(), problem.where.line}.text());
    if (index.column() == 2) return shown(problem.fix);
    return (problem.where.key.empty() ? QString()
                                      : QString::fromStdString(problem.where.key) + ": ") +
           shown(problem.what);
}

QVariant ProblemTable::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    return role == Qt::DisplayRole
               ? QStringList{tr("Where"), tr("Problem"), fixTitle_}.value(section)
               : QVariant();
}

}  // namespace sharpbox::ui
