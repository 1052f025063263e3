#include "ui/widgets/plot_card.h"

#include <utility>

#include <QTimer>
#include <QVBoxLayout>
#include <qcustomplot.h>

#include "ui/widgets/plot_style.h"

namespace sharpbox::ui {

PlotCard::PlotCard(const QString& title) : plot_(new QCustomPlot), title_(label(title, "heading")) {
    setRole(this, "card");
    setAccessibleName(title);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(130, 110);
    reading_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(6, 0, 6, 0);
    heading->setSpacing(8);
    heading->addWidget(title_);
    heading->addWidget(reading_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 8, 6, 2);
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(plot_, 1);

    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setMinimumMargins({4, 8, 12, 4});
    plot_->installEventFilter(this);
    const auto placeOf = [this](const QMouseEvent* event) {
        return QPointF(plot_->xAxis->pixelToCoord(event->position().x()),
                       plot_->yAxis->pixelToCoord(event->position().y()));
    };
    const auto isInside = [this](const QMouseEvent* event) {
        return plot_->axisRect()->rect().contains(event->pos());
    };
    connect(plot_, &QCustomPlot::mouseMove, this, [=, this](const QMouseEvent* event) {
        reading_->setFullText(isInside(event) ? readingAt(placeOf(event)) : QString());
    });
    connect(plot_, &QCustomPlot::mousePress, this, [=, this](const QMouseEvent* event) {
        if (isInside(event)) clickAt(placeOf(event));
    });
}

void PlotCard::replaceTitle(QWidget* widget) {
    title_->hide();
    static_cast<QHBoxLayout*>(layout()->itemAt(0))->insertWidget(0, widget);
}

void PlotCard::refresh() {
    if (std::exchange(isDue_, true)) return;
    // Late enough that an image which the same change moved is painted first.
    QTimer::singleShot(30, this, [this] {
        isDue_ = false;
        plot_->clearPlottables();
        plot_->clearItems();
        stylePlot(*plot_);
        plot_->xAxis->ticker()->setTickCount(std::max(2, plot_->width() / 70));
        plot_->yAxis->ticker()->setTickCount(std::max(2, plot_->height() / 45));
        draw(*plot_);
        plot_->replot(QCustomPlot::rpQueuedRefresh);
    });
}

bool PlotCard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Leave) reading_->setFullText({});
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange ||
        event->type() == QEvent::DevicePixelRatioChange)
        refresh();
    return QFrame::eventFilter(watched, event);
}

}  // namespace sharpbox::ui
