#include "ui/tab_order.h"

#include <QLayout>
#include <QSplitter>
#include <QWidget>

namespace sharpbox::ui {
namespace {

QWidgetList widgetsOf(const QLayout* layout) {
    QWidgetList widgets;
    for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
        QLayoutItem* item = layout->itemAt(i);
        widgets +=
            item->widget() != nullptr ? QWidgetList{item->widget()} : widgetsOf(item->layout());
    }
    return widgets;
}

void collectStops(QWidget* widget, QWidgetList& stops) {
    // A page that was just chosen has the focus, and the next Tab goes into it.
    if (((widget->focusPolicy() & Qt::TabFocus) != 0 || widget->hasFocus()) &&
        widget->focusProxy() == nullptr)
        stops << widget;
    QWidgetList children = widgetsOf(widget->layout());
    if (const auto* splitter = qobject_cast<QSplitter*>(widget)) {
        for (int i = 0; i < splitter->count(); ++i) children << splitter->widget(i);
    }
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!children.contains(child)) children << child;
    }
    for (QWidget* child : children) {
        if (child->isVisible() && !child->isWindow()) collectStops(child, stops);
    }
}

}  // namespace

void orderTabsByLayout(QWidget* window) {
    QWidgetList stops;
    collectStops(window, stops);
    for (qsizetype i = 1; i < stops.size(); ++i) QWidget::setTabOrder(stops[i - 1], stops[i]);
}

}  // namespace sharpbox::ui
