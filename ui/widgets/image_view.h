#pragma once

#include <QImage>
#include <QWidget>

#include "core/run/previews.h"

namespace sharpbox::ui {

/// A copy of an 8-bit BGR image.
QImage toQImage(const cv::Mat& bgr);

/// Zoom and position, in terms that do not depend on an image's resolution, so that views of one
/// scene can share them.
struct Viewpoint {
    double zoom = 1;  ///< 1 fits the image.
    QPointF centre{0.5, 0.5};

    bool operator==(const Viewpoint&) const = default;
};

/// The one image viewer: square pixels when enlarged, filtered when shrunk, and values when a pixel
/// is large enough to hold them. The viewpoint stays when the image changes.
class ImageView : public QWidget {
    Q_OBJECT

public:
    ImageView();

    const QImage& image() const { return image_; }
    void setImage(QImage image, std::vector<Outline> outlines = {});
    const std::vector<Outline>& outlines() const { return outlines_; }
    const Viewpoint& viewpoint() const { return viewpoint_; }
    void setViewpoint(const Viewpoint& viewpoint);

signals:
    void viewpointChanged(const sharpbox::ui::Viewpoint& viewpoint);
    /// The pixel's place and colour, or an empty text when the pointer is not on the image.
    void pointerMoved(const QString& reading);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// Where the whole image lies, in the widget's coordinates.
    QRectF imageRect() const;
    void zoomAbout(QPointF anchor, double factor);
    void paintValues(QPainter& painter, const QRectF& place, const QRect& seen) const;
    void paintOutlines(QPainter& painter, const QRectF& place) const;

    QImage image_;
    QImage shrunk_;
    std::vector<Outline> outlines_;
    Viewpoint viewpoint_;
    QPointF dragStart_;
};

}  // namespace sharpbox::ui
