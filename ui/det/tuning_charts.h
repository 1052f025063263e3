#pragma once

#include <QCoreApplication>

#include "ui/det/tuning_session.h"
#include "ui/widgets/plot_card.h"

namespace sharpbox::ui {

/// Precision against recall as box_thresh varies. A click takes the nearest point's box_thresh.
class PrecisionRecallChart : public PlotCard {
    Q_DECLARE_TR_FUNCTIONS(PrecisionRecallChart)

public:
    explicit PrecisionRecallChart(TuningSession& session);

protected:
    void draw(QCustomPlot& plot) override;
    QString readingAt(QPointF place) const override;
    void clickAt(QPointF place) override;

private:
    std::optional<double> thresholdNear(QPointF place) const;

    TuningSession* session_;
};

/// Hmean for each box_thresh and unclip_ratio. A click takes a cell's values.
class LandscapeChart : public PlotCard {
    Q_DECLARE_TR_FUNCTIONS(LandscapeChart)

public:
    explicit LandscapeChart(TuningSession& session);

protected:
    void draw(QCustomPlot& plot) override;
    QString readingAt(QPointF place) const override;
    void clickAt(QPointF place) override;

private:
    TuningSession* session_;
};

}  // namespace sharpbox::ui
