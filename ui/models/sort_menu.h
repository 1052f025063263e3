#pragma once

#include <QCoreApplication>
#include <QHeaderView>
#include <QMenu>
#include <QTreeView>

namespace sharpbox::ui {

/// Gives a table a context menu that sorts it, since the keyboard cannot reach its headings.
inline void addSortMenu(QTreeView* table) {
    table->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(table, &QWidget::customContextMenuRequested, table, [table](QPoint point) {
        auto* menu = new QMenu(table);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const QAbstractItemModel* model = table->model();
        const QHeaderView* header = table->header();
        for (int column = 0; column < model->columnCount(); ++column) {
            if (table->isColumnHidden(column)) continue;
            QString title =
                model->headerData(column, Qt::Horizontal, Qt::AccessibleTextRole).toString();
            if (title.isEmpty()) title = model->headerData(column, Qt::Horizontal).toString();
            const bool rises = header->sortIndicatorSection() == column &&
                               header->sortIndicatorOrder() == Qt::AscendingOrder;
            menu->addAction(
                QCoreApplication::translate("SortMenu", "Sort by %1").arg(title.replace('&', "&&")),
                table, [table, column, rises] {
                    table->sortByColumn(column, rises ? Qt::DescendingOrder : Qt::AscendingOrder);
                });
        }
        menu->popup(table->viewport()->mapToGlobal(point));
    });
}

}  // namespace sharpbox::ui
