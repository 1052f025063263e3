#include "ui/widgets/image_view.h"

#include <algorithm>
#include <utility>

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QWheelEvent>

#include "ui/commands.h"
#include "ui/theme.h"

namespace sharpbox::ui {

QImage toQImage(const cv::Mat& bgr) {
    return QImage(bgr.data, bgr.cols, bgr.rows, static_cast<qsizetype>(bgr.step),
                  QImage::Format_BGR888)
        .convertToFormat(QImage::Format_RGB32);
}

ImageView::ImageView() {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(40, 40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto zoomBy = [this](double factor) { zoomAbout(QRectF(rect()).center(), factor); };
    addCommand(this, Command::ZoomIn, [zoomBy] { zoomBy(2); });
    addCommand(this, Command::ZoomOut, [zoomBy] { zoomBy(0.5); });
    addCommand(this, Command::Fit, [this] { setViewpoint({}); });
    addCommand(this, Command::ActualPixels, [this, zoomBy] {
        zoomBy(image_.width() / devicePixelRatioF() / imageRect().width());
    });
    addCommand(this, Command::CopyView,
               [this] { QGuiApplication::clipboard()->setPixmap(grab()); });
}

void ImageView::setImage(QImage image, std::vector<Outline> outlines) {
    outlines_ = std::move(outlines);
    image_ = std::move(image);
    shrunk_ = {};
    update();
}

void ImageView::setViewpoint(const Viewpoint& viewpoint) {
    const Viewpoint inside{
        viewpoint.zoom,
        {std::clamp(viewpoint.centre.x(), 0.0, 1.0), std::clamp(viewpoint.centre.y(), 0.0, 1.0)}};
    if (inside == viewpoint_) return;
    viewpoint_ = inside;
    update();
    emit viewpointChanged(viewpoint_);
}

QRectF ImageView::imageRect() const {
    const QSizeF size =
        QSizeF(image_.size()).scaled(this->size(), Qt::KeepAspectRatio) * viewpoint_.zoom;
    const QPointF offset(viewpoint_.centre.x() * size.width(),
                         viewpoint_.centre.y() * size.height());
    return {QRectF(rect()).center() - offset, size};
}

void ImageView::zoomAbout(QPointF anchor, double factor) {
    if (image_.isNull()) return;
    const QRectF before = imageRect();
    const double zoom = std::clamp(viewpoint_.zoom * factor, 1.0 / 16, 2048.0);
    const QPointF shift = (anchor - QRectF(rect()).center()) * (1 - viewpoint_.zoom / zoom);
    setViewpoint({zoom, viewpoint_.centre +
                            QPointF(shift.x() / before.width(), shift.y() / before.height())});
}

void ImageView::paintEvent(QPaintEvent* /*event*/) {
    if (image_.isNull()) return;
    QPainter painter(this);
    const QRectF place = imageRect();
    const QSize onScreen = (place.size() * devicePixelRatioF()).toSize().expandedTo({1, 1});
    if (onScreen.width() < image_.width()) {
        // QPainter's own filter skips pixels below half size, which makes moiré.
        if (shrunk_.size() != onScreen)
            shrunk_ = image_.scaled(onScreen, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        painter.drawImage(place, shrunk_);
    } else {
        const double pixel = place.width() / image_.width();
        const QRect seen =
            QRectF(-place.topLeft() / pixel, QSizeF(size()) / pixel).toAlignedRect() &
            image_.rect();
        painter.drawImage(
            QRectF(place.topLeft() + QPointF(seen.topLeft()) * pixel, QSizeF(seen.size()) * pixel),
            image_, seen);
        if (pixel >= 50) paintValues(painter, place, seen);
    }
    paintOutlines(painter, place);
}

void ImageView::paintOutlines(QPainter& painter, const QRectF& place) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(place);
    const double pixel = place.width() / image_.width();
    for (const Outline& outline : outlines_) {
        QPolygonF onScreen;
        for (const cv::Point2d& point : outline.points)
            onScreen << place.topLeft() + QPointF(point.x, point.y) * pixel;
        // These lie on the picture, not on the theme, and differ by line as well as by colour.
        QPen pen(QColor(0x00c853), 1.6);
        if (outline.kind == "label") pen = QPen(QColor(0xff2d95), 1, Qt::DashLine);
        if (outline.kind == "ignored") pen = QPen(QColor(0x9e9e9e), 1, Qt::DotLine);
        painter.setPen(pen);
        painter.drawPolygon(onScreen);
    }
}

void ImageView::paintValues(QPainter& painter, const QRectF& place, const QRect& seen) const {
    const double pixel = place.width() / image_.width();
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    for (int y = seen.top(); y <= seen.bottom(); ++y) {
        for (int x = seen.left(); x <= seen.right(); ++x) {
            const QRgb value = image_.pixel(x, y);
            painter.setPen(qGray(value) < 128 ? Qt::white : Qt::black);
            painter.drawText(
                QRectF(place.topLeft() + QPointF(x, y) * pixel, QSizeF(pixel, pixel)),
                Qt::AlignCenter,
                QString("%1\n%2\n%3").arg(qRed(value)).arg(qGreen(value)).arg(qBlue(value)));
        }
    }
}

void ImageView::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void ImageView::mousePressEvent(QMouseEvent* event) {
    dragStart_ = event->position();
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
    if (image_.isNull()) return;
    const QRectF place = imageRect();
    if (event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
        const QPointF moved = event->position() - std::exchange(dragStart_, event->position());
        setViewpoint({viewpoint_.zoom, viewpoint_.centre - QPointF(moved.x() / place.width(),
                                                                   moved.y() / place.height())});
        return;
    }
    const QPointF inImage = (event->position() - place.topLeft()) * image_.width() / place.width();
    const QPoint at(qFloor(inImage.x()), qFloor(inImage.y()));
    if (!image_.rect().contains(at)) {
        emit pointerMoved({});
        return;
    }
    const QRgb value = image_.pixel(at);
    emit pointerMoved(tr("%1, %2: RGB %3 %4 %5")
                          .arg(at.x())
                          .arg(at.y())
                          .arg(qRed(value))
                          .arg(qGreen(value))
                          .arg(qBlue(value)));
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setViewpoint({});
}

void ImageView::leaveEvent(QEvent* /*event*/) {
    emit pointerMoved({});
}

}  // namespace sharpbox::ui
