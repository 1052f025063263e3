#include "ui/widgets/metric_chart.h"

#include <algorithm>

#include <QLocale>
#include <QScopedValueRollback>
#include <QTimer>
#include <qcustomplot.h>

#include "ui/commands.h"
#include "ui/theme.h"
#include "ui/widgets/plot_style.h"

namespace sharpbox::ui {
namespace {

using Kind = MetricRecord::Kind;

QColor seriesColor(size_t index) {
    return colors().series[index % colors().series.size()];
}

/// "250k" takes less room than "250000".
class StepTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        return std::max(1.0, QCPAxisTicker::getTickStep(range));
    }

    QString getTickLabel(double tick, const QLocale& locale, QChar /*format*/,
                         int /*precision*/) override {
        if (tick >= 1e6) return locale.toString(tick / 1e6, 'g', 7) + "M";
        return tick >= 1e4 ? locale.toString(tick / 1e3, 'g', 6) + "k"
                           : QString::number(tick, 'g', 6);
    }
};

/// Of the whole of each curve, or without the highest 4% of its values.
QCPRange rangeOf(const ChartContent& content, bool hidesOutliers, bool isPositive) {
    constexpr int kEnough = 2000;
    QList<double> extremes;
    QList<double> sample;
    for (const Curve& curve : content.curves) {
        const auto& [name, kind, steps, seconds, values] = curve.series;
        if (values.empty()) continue;
        extremes += thinned(steps, values, steps.front(), steps.back(), kEnough / 2).y;
        for (qsizetype i = 0; i < values.size(); i += 1 + values.size() / kEnough)
            sample << values[i];
    }
    for (QList<double>* list : {&extremes, &sample}) {
        if (content.baseline) *list << *content.baseline;
        if (isPositive) list->removeIf([](double value) { return value <= 0; });
    }
    if (extremes.empty() || sample.empty()) return {0, 1};
    const auto top = sample.end() - 1 - sample.size() / 25;
    std::ranges::nth_element(sample, top);
    return {std::ranges::min(extremes), hidesOutliers ? *top : std::ranges::max(extremes)};
}

}  // namespace

MetricChart::MetricChart() : plot_(new QCustomPlot) {
    setRole(this, "card");
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(6, 0, 6, 0);
    heading->setSpacing(8);
    heading->addWidget(title_);
    heading->addWidget(subtitle_, 1);
    heading->addWidget(reading_);
    legend_->setTextFormat(Qt::RichText);
    legend_->setContentsMargins(6, 0, 6, 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 8, 6, 2);
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(legend_);
    column->addWidget(plot_, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(150, 110);

    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setMinimumMargins({4, 8, 16, 4});
    plot_->installEventFilter(this);
    connect(plot_, &QCustomPlot::afterLayout, this, &MetricChart::thinLines);
    connectGestures();
    addKeys();
}

void MetricChart::connectGestures() {
    // The modifier keys decide what a gesture does, before the plot acts on it.
    connect(plot_, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        pressed_ = event->pos();
        const bool pans = event->modifiers().testFlag(Qt::AltModifier);
        plot_->setSelectionRectMode(pans ? QCP::srmNone : QCP::srmZoom);
        plot_->setInteraction(QCP::iRangeDrag, pans);
    });
    connect(plot_, &QCustomPlot::mouseWheel, this, [this](const QWheelEvent* event) {
        plot_->setInteraction(QCP::iRangeZoom, event->modifiers().testAnyFlags(
                                                   Qt::AltModifier | Qt::ControlModifier));
    });
    connect(plot_, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (const auto step = checkpointAt(event->pos());
            step && (event->pos() - pressed_).manhattanLength() <= 3)
            emit checkpointClicked(*step);
    });
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, &MetricChart::followLive);
    connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        plot_->setCursor(checkpointAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        emit hovered(plot_->xAxis->pixelToCoord(event->position().x()));
    });
    connect(plot_->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
        if (isFitting_ || isZoomed_) return;
        isZoomed_ = true;
        emit zoomChanged();
    });
}

void MetricChart::addKeys() {
    setFocusPolicy(Qt::TabFocus);
    const auto zoomBy = [this](double factor) {
        plot_->xAxis->scaleRange(factor, hoverX_.value_or(plot_->xAxis->range().center()));
        plot_->replot();
    };
    const auto moveCrosshair = [this](double share) {
        const QCPRange range = plot_->xAxis->range();
        emit hovered(std::clamp(hoverX_.value_or(range.upper) + share * range.size(), range.lower,
                                range.upper));
    };
    addCommand(this, Command::ZoomIn, [zoomBy] { zoomBy(0.5); });
    addCommand(this, Command::ZoomOut, [zoomBy] { zoomBy(2); });
    addCommand(this, Command::Fit, [this] { followLive(); });
    addCommand(this, Command::Previous, [moveCrosshair] { moveCrosshair(-0.02); });
    addCommand(this, Command::Next, [moveCrosshair] { moveCrosshair(0.02); });
}

void MetricChart::keyPressEvent(QKeyEvent* event) {
    if (const QPoint way = panDirection(*event); !way.isNull()) {
        plot_->xAxis->moveRange(way.x() * plot_->xAxis->range().size() / 4);
        if (!isLogarithmic()) plot_->yAxis->moveRange(-way.y() * plot_->yAxis->range().size() / 4);
        plot_->replot();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const double x = plot_->xAxis->coordToPixel(hoverX_.value_or(plot_->xAxis->range().upper));
        if (const auto step = checkpointNear(x, plot_->width())) emit checkpointClicked(*step);
    } else {
        QFrame::keyPressEvent(event);
    }
}

void MetricChart::focusOutEvent(QFocusEvent* event) {
    emit hovered(std::nullopt);
    QFrame::focusOutEvent(event);
}

std::optional<qint64> MetricChart::checkpointAt(QPoint point) const {
    // Only by the ticks, so that a double-click elsewhere still resets the zoom.
    return point.y() > plot_->axisRect()->bottom() - 18 ? checkpointNear(point.x(), 7)
                                                        : std::nullopt;
}

std::optional<qint64> MetricChart::checkpointNear(double x, double reach) const {
    std::optional<qint64> step;
    double nearest = reach;
    for (const MetricRecord& mark : marks_) {
        const double distance = std::abs(plot_->xAxis->coordToPixel(position(mark)) - x);
        if (mark.kind != Kind::Checkpoint || distance > nearest) continue;
        nearest = distance;
        step = mark.step;
    }
    return step;
}

bool MetricChart::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Leave) emit hovered(std::nullopt);
    if (event->type() == QEvent::Resize || event->type() == QEvent::DevicePixelRatioChange) {
        QTimer::singleShot(0, this, &MetricChart::redraw);
    }
    return QFrame::eventFilter(watched, event);
}

void MetricChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) QTimer::singleShot(0, this, &MetricChart::redraw);
    QFrame::changeEvent(event);
}

void MetricChart::showData(ChartContent content, std::vector<MetricRecord> marks,
                           const ChartSettings& settings, double endStep) {
    const bool axesChange =
        settings.byTime != settings_.byTime || settings.logarithmic != settings_.logarithmic;
    content_ = std::move(content);
    marks_ = std::move(marks);
    settings_ = settings;
    endStep_ = endStep;
    if (axesChange) {
        followLive();
    } else {
        redraw();
    }
}

void MetricChart::followLive() {
    isZoomed_ = false;
    redraw();
    emit zoomChanged();
}

const QList<double>& MetricChart::positions(const Series& series) const {
    return settings_.byTime ? series.seconds : series.steps;
}

double MetricChart::position(const MetricRecord& mark) const {
    return settings_.byTime ? mark.seconds : static_cast<double>(mark.step);
}

void MetricChart::redraw() {
    setAccessibleName(content_.title);
    title_->setText(content_.title);
    subtitle_->setFullText(content_.subtitle);
    plot_->clearGraphs();
    lines_.clear();
    thinnedFor_ = {};
    plot_->clearItems();
    styleAxes();
    for (size_t i = 0; i < content_.curves.size(); ++i)
        addCurve(content_.curves[i], seriesColor(i));
    addBaseline();
    if (content_.role != ChartContent::Role::Other) addMarks();
    if (!isZoomed_) fitAxes();
    if (!isVisible()) thinLines();
    crosshair_ = new QCPItemStraightLine(plot_);
    crosshair_->setPen(QPen(colors().muted, 0));
    showCrosshair(hoverX_);
}

void MetricChart::styleAxes() {
    stylePlot(*plot_);
    plot_->selectionRect()->setPen(QPen(colors().accent, 0));
    plot_->yAxis->setScaleType(isLogarithmic() ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    const auto clock = QSharedPointer<QCPAxisTickerTime>::create();
    clock->setTimeFormat(!marks_.empty() && marks_.back().seconds > 3600 ? "%h:%m:%s" : "%m:%s");
    plot_->xAxis->setTicker(settings_.byTime ? clock
                                             : QSharedPointer<QCPAxisTicker>(new StepTicker));
    // Powers of ten alone would leave most loss charts without a single label.
    const bool spansDecades =
        isLogarithmic() && plot_->yAxis->range().upper > 100 * plot_->yAxis->range().lower;
    plot_->yAxis->setTicker(
        QSharedPointer<QCPAxisTicker>(spansDecades ? new QCPAxisTickerLog : new QCPAxisTicker));
    plot_->xAxis->ticker()->setTickCount(std::max(2, plot_->width() / 100));
    plot_->yAxis->ticker()->setTickCount(std::max(2, plot_->height() / 45));
}

void MetricChart::addCurve(const Curve& curve, const QColor& color) {
    const QList<double>& x = positions(curve.series);
    QList<double> y = curve.series.values;
    if (content_.role == ChartContent::Role::Loss && settings_.smoothing > 0) {
        QColor faint = color;
        faint.setAlphaF(0.25F);
        plot_->addGraph()->setPen(QPen(faint, 0));
        plot_->graph()->setAntialiased(x.size() < 2000);
        lines_.push_back({plot_->graph(), {x, y}});
        y = smoothed(y, settings_.smoothing);
    }
    QCPGraph* graph = plot_->addGraph();
    // Qt draws wide lines slowly.
    graph->setPen(QPen(color, x.size() < 2000 ? 1.6 : 1));
    graph->setAntialiased(x.size() < 20000);
    lines_.push_back({graph, {x, y}});
    if (x.size() == 1 || (content_.role == ChartContent::Role::Score && x.size() < 50)) {
        graph->setScatterStyle({QCPScatterStyle::ssDisc, 4});
    }
}

void MetricChart::thinLines() {
    const QCPRange range = plot_->xAxis->range();
    const int columns = std::max(1, qRound(plot_->axisRect()->width() * devicePixelRatioF()));
    const std::tuple view(range.lower, range.upper, columns);
    if (std::exchange(thinnedFor_, view) == view) return;
    for (const auto& [graph, all] : lines_) {
        const Points seen = thinned(all.x, all.y, range.lower, range.upper, columns);
        graph->setAdaptiveSampling(false);
        graph->setData(seen.x, seen.y, true);
    }
}

void MetricChart::addBaseline() {
    if (!content_.baseline) return;
    auto* line = new QCPItemStraightLine(plot_);
    line->point1->setCoords(0, *content_.baseline);
    line->point2->setCoords(1, *content_.baseline);
    line->setPen(QPen(colors().muted, 1, Qt::DashLine));
    auto* text = new QCPItemText(plot_);
    text->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(0.99, *content_.baseline);
    text->setPositionAlignment(Qt::AlignRight | Qt::AlignBottom);
    text->setClipToAxisRect(isZoomed_);
    text->setText(content_.baselineLabel + " " + QString::number(*content_.baseline, 'g', 4));
    text->setFont(plot_->xAxis->tickLabelFont());
    text->setColor(colors().muted);
}

void MetricChart::addMarks() {
    constexpr qsizetype kMaxMarks = 300;

    for (qsizetype i = std::max<qsizetype>(0, std::ssize(marks_) - kMaxMarks);
         i < std::ssize(marks_); ++i) {
        const MetricRecord& mark = marks_[i];
        if (mark.kind == Kind::Best) continue;
        // A short tick for a checkpoint, and a whole line for a resume or a skipped step.
        auto* line = new QCPItemLine(plot_);
        for (QCPItemPosition* end : {line->start, line->end})
            end->setTypeY(QCPItemPosition::ptAxisRectRatio);
        line->start->setCoords(position(mark), 1);
        line->end->setCoords(position(mark), mark.kind == Kind::Checkpoint ? 0.96 : 0);
        line->setPen(QPen(mark.kind == Kind::NonFinite ? colors().error : colors().muted, 1,
                          mark.kind == Kind::Resume ? Qt::DotLine : Qt::SolidLine));
    }
    const auto best = std::find_if(marks_.rbegin(), marks_.rend(),
                                   [](const auto& mark) { return mark.kind == Kind::Best; });
    if (best == marks_.rend() || content_.role != ChartContent::Role::Score ||
        content_.curves.empty())
        return;
    const Series& main = content_.curves.front().series;
    if (const qsizetype at = main.steps.lastIndexOf(static_cast<double>(best->step)); at >= 0) {
        plot_->addGraph()->setScatterStyle(
            {QCPScatterStyle::ssCircle, QPen(colors().good, 2), Qt::NoBrush, 10});
        plot_->graph()->addData(positions(main)[at], main.values[at]);
    }
}

void MetricChart::fitAxes() {
    bool hasValues = content_.baseline.has_value();
    double end = settings_.byTime ? 1 : std::max(1.0, endStep_);
    for (const Curve& curve : content_.curves) {
        if (curve.series.values.empty()) continue;
        hasValues = true;
        end = std::max(end, positions(curve.series).back());
    }
    QCPRange range =
        rangeOf(content_, settings_.hidesOutliers && content_.role == ChartContent::Role::Loss,
                isLogarithmic());
    if (content_.startsAtZero) range.lower = 0;
    if (range.lower == 0 && range.upper == 0) range.upper = 1;
    const double margin =
        range.size() > 0 ? range.size() * 0.1 : std::max(1e-9, std::abs(range.upper) * 0.05);
    const double lowest = isLogarithmic() ? range.lower / 1.1 : range.lower - margin;

    const QScopedValueRollback fitting(isFitting_, true);
    plot_->xAxis->setRange(-end * 0.02, end * 1.02);
    plot_->yAxis->setRange(range.lower >= 0 ? std::max(0.0, lowest) : lowest, range.upper + margin);
    plot_->xAxis->setTickLabels(hasValues || endStep_ > 0);
    plot_->yAxis->setTickLabels(hasValues);
    styleAxes();
}

void MetricChart::showCrosshair(std::optional<double> x) {
    hoverX_ = x;
    showReading(x);
    if (crosshair_ == nullptr) return;
    crosshair_->setVisible(x.has_value());
    crosshair_->point1->setCoords(x.value_or(0), plot_->yAxis->range().lower);
    crosshair_->point2->setCoords(x.value_or(0), plot_->yAxis->range().upper);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void MetricChart::showReading(std::optional<double> x) {
    QStringList entries;
    QString first;
    for (size_t i = 0; i < content_.curves.size(); ++i) {
        const Curve& curve = content_.curves[i];
        const QList<double>& places = positions(curve.series);
        if (places.empty()) continue;
        qsizetype at = places.size() - 1;
        if (x) at = std::min<qsizetype>(at, std::ranges::lower_bound(places, *x) - places.begin());
        if (x && at > 0 && *x - places[at - 1] < places[at] - *x) --at;
        const QString value =
            QString::number(curve.series.values[at], 'g',
                            content_.curves.size() > 1 && !content_.namesItsCurves ? 3 : 4);
        entries << QString("<nobr><font color='%1'>%2</font>&nbsp;%3</nobr>")
                       .arg(seriesColor(i).name(), curve.label.toHtmlEscaped(), value);
        if (i > 0) continue;
        const QString step = tr("step %1").arg(curve.series.steps[at], 0, 'f', 0);
        if (content_.curves.size() == 1) first = value;
        subtitle_->setFullText(x ? step : content_.subtitle);
    }
    reading_->setText(first);
    setAccessibleDescription(subtitle_->text() + " " + first);
    legend_->setVisible((content_.curves.size() > 1 || content_.namesItsCurves) &&
                        !entries.empty());
    legend_->setText("<small>" + entries.join("&nbsp; ") + "</small>");
}

}  // namespace sharpbox::ui
