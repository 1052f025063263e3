#include "ui/widgets/parts.h"

#include <QPainter>
#include <QStyle>

#include "ui/text.h"

namespace sharpbox::ui {

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() == role) return;
    widget->setProperty("role", role);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QLabel* label(const QString& text, const char* role) {
    auto* result = new QLabel;
    result->setTextFormat(Qt::PlainText);
    result->setText(text);
    setRole(result, role);
    return result;
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* result = label(text, role);
    result->setWordWrap(true);
    // Otherwise one long path would widen the window.
    result->setMinimumWidth(60);
    return result;
}

QPushButton* button(const QString& name, const QString& text, const QIcon& icon, const char* role) {
    auto* result = new QPushButton(icon, text);
    result->setObjectName(name);
    result->setFocusPolicy(Qt::TabFocus);
    setRole(result, role);
    return result;
}

QFrame* card() {
    auto* result = new QFrame;
    setRole(result, "card");
    return result;
}

QScrollArea* scrolled(QWidget* content) {
    auto* area = new QScrollArea;
    content->setObjectName("scrolled");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

ElidedLabel::ElidedLabel(const char* role, Qt::TextElideMode mode) : mode_(mode) {
    setTextFormat(Qt::PlainText);
    setRole(this, role);
}

void ElidedLabel::setFullText(const QString& text) {
    setText(text);
    setToolTip(plainToolTip(text));
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const bool fits = fontMetrics().horizontalAdvance(text()) <= width();
    painter.drawText(rect(), static_cast<int>(alignment()),
                     fits ? text() : fontMetrics().elidedText(text(), mode_, width()));
}

}  // namespace sharpbox::ui
