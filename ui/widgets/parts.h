#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

// Small styled widgets. A role picks a rule in resources/style.qss. Labels never read text as HTML.
namespace sharpbox::ui {

void setRole(QWidget* widget, const char* role);

QLabel* label(const QString& text = {}, const char* role = "");
QLabel* paragraph(const QString& text = {}, const char* role = "");
QPushButton* button(const QString& name, const QString& text, const QIcon& icon = {},
                    const char* role = "");
QFrame* card();
/// Scrolls `content` up and down, and fits its width.
QScrollArea* scrolled(QWidget* content);

/// One line that shrinks with an ellipsis instead of widening the window. The tooltip has it all.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "", Qt::TextElideMode mode = Qt::ElideRight);

    void setFullText(const QString& text);
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Qt::TextElideMode mode_;
};

}  // namespace sharpbox::ui
