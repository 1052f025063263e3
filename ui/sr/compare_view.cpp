#include "ui/sr/compare_view.h"

#include <algorithm>

#include <QKeyEvent>
#include <QMouseEvent>

#include "ui/theme.h"

namespace sharpbox::ui {

void CompareView::showLayers(QSize size, CompareLayer first, std::optional<CompareLayer> second) {
    size_ = size;
    first_ = std::move(first);
    second_ = std::move(second);
    setPicture(first_.isFinal ? first_.whole : Picture());
}

void CompareView::setDivider(double divider) {
    divider_ = std::clamp(divider, 0.0, 1.0);
    update();
}

void CompareView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().hover);
    const int split = second_ ? qRound(divider_ * width()) : width();
    paintLayer(painter, first_, {0, 0, split, height()}, Qt::AlignLeft);
    if (!second_) return;
    paintLayer(painter, *second_, {split, 0, width() - split, height()}, Qt::AlignRight);
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 1));
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF(split - 1.5, -1, 3, height() + 2));
    painter.drawRoundedRect(QRectF(split - 5.5, height() / 2.0 - 18, 11, 36), 5, 5);
}

void CompareView::paintLayer(QPainter& painter, const CompareLayer& layer, const QRect& area,
                             Qt::Alignment side) const {
    painter.setClipRect(area);
    if (!size_.isEmpty()) {
        const QRectF place = imageRect();
        const double pixel = place.width() / size_.width();
        layer.whole.draw(painter, place, area);
        layer.part.draw(
            painter,
            QTransform(pixel, 0, 0, pixel, place.x(), place.y()).mapRect(QRectF(layer.placeOfPart)),
            area);
        if (layer.isFinal) paintValues(painter, layer.whole.image());
    }
    painter.setFont(font());
    const int flags = static_cast<int>(side) | Qt::AlignTop | Qt::TextWordWrap;
    const QString text = layer.caption.join('\n');
    const QRect room = QRect(0, 0, second_ ? width() / 2 : width(), height())
                           .translated(side == Qt::AlignRight ? width() / 2 : 0, 0)
                           .adjusted(7, 4, -7, 0);
    const QRect used = painter.boundingRect(room, flags, text);
    if (!text.isEmpty()) painter.fillRect(used.adjusted(-7, -4, 7, 4), QColor(0, 0, 0, 165));
    painter.setPen(Qt::white);
    painter.drawText(room, flags, text);
}

bool CompareView::isOnDivider(QPointF point) const {
    return second_ && std::abs(point.x() - divider_ * width()) <= 10;
}

void CompareView::keyPressEvent(QKeyEvent* event) {
    if (second_ && (event->key() == Qt::Key_Comma || event->key() == Qt::Key_Period)) {
        setDivider(divider_ + (event->key() == Qt::Key_Comma ? -0.02 : 0.02));
        return;
    }
    ImageView::keyPressEvent(event);
}

void CompareView::mousePressEvent(QMouseEvent* event) {
    isWiping_ = isOnDivider(event->position()) || (second_ && event->button() == Qt::RightButton);
    ImageView::mousePressEvent(event);
}

void CompareView::mouseMoveEvent(QMouseEvent* event) {
    if (isWiping_ && event->buttons() != Qt::NoButton) {
        setDivider(event->position().x() / width());
        return;
    }
    setCursor(isOnDivider(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
    ImageView::mouseMoveEvent(event);
}

}  // namespace sharpbox::ui
