#include "ui/models/picture.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/image_file.h"

namespace sharpbox::ui {
namespace {

cv::Mat viewOf(QImage& image) {
    return {image.height(), image.width(), CV_8UC4, image.bits(),
            static_cast<size_t>(image.bytesPerLine())};
}

}  // namespace

QImage toQImage(const cv::Mat& image) {
    if (image.empty()) return {};

    const bool hasAlpha = image.channels() == 4;
    QImage result(image.cols, image.rows,
                  hasAlpha ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (result.isNull()) throw std::bad_alloc();
    const auto fromOpaque = image.channels() == 1 ? cv::COLOR_GRAY2BGRA : cv::COLOR_BGR2BGRA;
    cv::cvtColor(toBytes(image), viewOf(result), hasAlpha ? cv::COLOR_RGBA2mRGBA : fromOpaque);
    return result;
}

Picture::Picture(const cv::Mat& image) : levels_{toQImage(image)} {
    while (std::min(levels_.back().width(), levels_.back().height()) >= 64) {
        QImage half(levels_.back().size() / 2, levels_.back().format());
        const cv::Mat target = viewOf(half);
        // Bilinear at half size is the mean of four pixels.
        cv::resize(viewOf(levels_.back()), target, target.size());
        levels_.push_back(std::move(half));
    }
}

void Picture::draw(QPainter& painter, const QRectF& place, const QRectF& visible) const {
    if (isNull()) return;
    const double wanted = place.width() * painter.device()->devicePixelRatio();
    // QPainter's own filter skips pixels below half size, which makes moiré.
    size_t level = 0;
    while (level + 1 < levels_.size() && levels_[level + 1].width() >= wanted) ++level;
    const QImage& source = levels_[level];
    const QTransform toScreen(place.width() / source.width(), 0, 0,
                              place.height() / source.height(), place.x(), place.y());
    const QRect seen = toScreen.inverted().mapRect(visible & place).toAlignedRect() & source.rect();
    if (seen.isEmpty()) return;
    painter.save();
    painter.setClipRect(visible, Qt::IntersectClip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, source.width() > wanted + 0.01);
    painter.drawImage(toScreen.mapRect(QRectF(seen)), source, seen);
    painter.restore();
}

}  // namespace sharpbox::ui
