#pragma once

#include <optional>

#include "ui/widgets/image_view.h"

namespace sharpbox::ui {

/// What one side of a view shows.
struct CompareLayer {
    Picture whole;  ///< It may be smaller than the result, and is then stretched.
    Picture part;   ///< Is drawn over it, at `placeOfPart`.
    QRect placeOfPart;
    bool isFinal = false;  ///< Whether `whole` is the result, whose pixel values mean something.
    QStringList caption;
};

/// An image view with a caption, and perhaps a second layer to the right of a divider.
class CompareView : public ImageView {
    Q_OBJECT

public:
    void showLayers(QSize size, CompareLayer first, std::optional<CompareLayer> second = {});
    const CompareLayer& firstLayer() const { return first_; }
    /// As a share of the widget's width.
    void setDivider(double divider);

protected:
    QSize imageSize() const override { return size_; }
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void paintLayer(QPainter& painter, const CompareLayer& layer, const QRect& area,
                    Qt::Alignment side) const;
    bool isOnDivider(QPointF point) const;

    QSize size_;
    CompareLayer first_;
    std::optional<CompareLayer> second_;
    double divider_ = 0.5;
    bool isWiping_ = false;
};

}  // namespace sharpbox::ui
