#pragma once

#include <vector>

#include <QImage>
#include <QPainter>

#include <opencv2/core.hpp>

namespace sharpbox::ui {

/// A copy for the screen. It takes grey, BGR, and BGRA with straight alpha, in 8 or 16 bits.
QImage toQImage(const cv::Mat& image);

/// An image with copies at half, a quarter and so on of its size, so that drawing costs the same at
/// any zoom. It may be made on any thread, and is cheap to copy.
class Picture {
public:
    Picture() = default;
    explicit Picture(const cv::Mat& image);

    bool isNull() const { return levels_.front().isNull(); }
    const QImage& image() const { return levels_.front(); }

    /// Draws what `visible` shows of it when the whole lies at `place`: square pixels when
    /// enlarged, and filtered when shrunk.
    void draw(QPainter& painter, const QRectF& place, const QRectF& visible) const;

private:
    std::vector<QImage> levels_ = {QImage()};
};

}  // namespace sharpbox::ui
