#pragma once

#include <QFrame>

#include "ui/widgets/parts.h"

class QCustomPlot;

namespace sharpbox::ui {

/// A card with a title, a reading and a plot, which is drawn afresh when its size or theme changes.
class PlotCard : public QFrame {
public:
    explicit PlotCard(const QString& title);

    /// Soon, and once however often it is asked.
    void refresh();

protected:
    /// Fills a plot that is empty and has the theme's style.
    virtual void draw(QCustomPlot& plot) = 0;
    /// The place is in the plot's own units. The text stands beside the title.
    virtual QString readingAt(QPointF /*place*/) const { return {}; }
    virtual void clickAt(QPointF /*place*/) {}

    void setTitle(const QString& title) { title_->setText(title); }
    void replaceTitle(QWidget* widget);
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QCustomPlot* plot_;
    QLabel* title_;
    ElidedLabel* reading_ = new ElidedLabel("muted");
    bool isDue_ = false;
};

}  // namespace sharpbox::ui
