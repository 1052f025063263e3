#pragma once

#include <optional>
#include <tuple>

#include <QFrame>

#include "ui/models/chart_plan.h"
#include "ui/models/thinning.h"
#include "ui/widgets/parts.h"

class QCustomPlot;
class QCPGraph;
class QCPItemStraightLine;

namespace sharpbox::ui {

struct ChartSettings {
    double smoothing = 0.6;  ///< This and the next two act on losses only.
    bool logarithmic = false;
    bool hidesOutliers = true;
    bool byTime = false;
};

/// One live chart. It fits its data until the user zooms.
class MetricChart : public QFrame {
    Q_OBJECT

public:
    MetricChart();

    /// `endStep` is where the axis ends, so that a chart also shows how far the run has come.
    void showData(ChartContent content, std::vector<MetricRecord> marks,
                  const ChartSettings& settings, double endStep);
    void showCrosshair(std::optional<double> x);
    bool isZoomed() const { return isZoomed_; }
    void followLive();

signals:
    void hovered(std::optional<double> x);
    void zoomChanged();
    void checkpointClicked(qint64 step);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void connectGestures();
    void addKeys();
    /// The step of the checkpoint whose tick is there.
    std::optional<qint64> checkpointAt(QPoint point) const;
    /// Both are in pixels.
    std::optional<qint64> checkpointNear(double x, double reach) const;
    void redraw();
    void styleAxes();
    void addCurve(const Curve& curve, const QColor& color);
    void thinLines();
    void addBaseline();
    void addMarks();
    void fitAxes();
    void showReading(std::optional<double> x);
    const QList<double>& positions(const Series& series) const;
    double position(const MetricRecord& mark) const;
    bool isLogarithmic() const {
        return settings_.logarithmic && content_.role == ChartContent::Role::Loss;
    }

    /// A graph, and all the points of which it is given those that can be seen.
    struct Line {
        QCPGraph* graph;
        Points points;
    };

    QCustomPlot* plot_;
    std::vector<Line> lines_;
    std::tuple<double, double, int> thinnedFor_;  ///< The range and the columns.
    QCPItemStraightLine* crosshair_ = nullptr;
    QLabel* title_ = label({}, "heading");
    ElidedLabel* subtitle_ = new ElidedLabel("muted");
    QLabel* reading_ = label();
    QLabel* legend_ = paragraph();
    ChartContent content_;
    std::vector<MetricRecord> marks_;
    ChartSettings settings_;
    double endStep_ = 0;
    QPoint pressed_;
    std::optional<double> hoverX_;
    bool isZoomed_ = false;
    bool isFitting_ = false;
};

}  // namespace sharpbox::ui
