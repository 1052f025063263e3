#pragma once

#include <QComboBox>

#include "core/data/histogram.h"
#include "ui/session/data_session.h"
#include "ui/widgets/plot_card.h"

namespace sharpbox::ui {

/// How a measure is spread over the set.
class HistogramChart : public PlotCard {
    Q_OBJECT

public:
    explicit HistogramChart(const DataSession& session);

signals:
    void barChosen(const sharpbox::Histogram& histogram, int bar, const QString& title);

protected:
    void draw(QCustomPlot& plot) override;
    QString readingAt(QPointF place) const override;
    void clickAt(QPointF place) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void count();
    void choose(int bar);
    QString rangeOf(int bar) const;

    const DataSession* session_;
    QComboBox* measure_ = new Steady<QComboBox>;
    Histogram histogram_;
    int chosen_ = -1;
    LatestJob counting_;
};

}  // namespace sharpbox::ui
