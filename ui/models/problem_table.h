#pragma once

#include <functional>

#include <QAbstractTableModel>
#include <QIcon>
#include <QTreeView>

#include "core/base/error.h"

namespace sharpbox::ui {

/// Where, what and the fix, a row for each problem, for lists that may be very long.
class ProblemTable : public QAbstractTableModel {
    Q_OBJECT

public:
    /// `fixTitle` heads the last column.
    ProblemTable(QString fixTitle, QObject* parent);

    /// `problemAt` must keep alive what it refers to.
    void setProblems(size_t count, std::function<const Problem&(int)> problemAt);
    /// A view of this model, with its columns set up.
    QTreeView* makeView(const QString& name);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString fixTitle_;
    int count_ = 0;
    std::function<const Problem&(int)> problemAt_;
    QList<QIcon> icons_;
};

}  // namespace sharpbox::ui
