#include "ui/widgets/plot_style.h"

#include <qcustomplot.h>

#include "ui/theme.h"

namespace sharpbox::ui {

void stylePlot(QCustomPlot& plot) {
    plot.setBufferDevicePixelRatio(plot.devicePixelRatioF());
    plot.setBackground(colors().surface);
    QFont small = plot.font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setNumberFormat("g");
        axis->setTickLabelFont(small);
        axis->setTickLabelColor(colors().muted);
        axis->setLabelFont(small);
        axis->setLabelColor(colors().muted);
        axis->setLabelPadding(0);
        axis->grid()->setPen(QPen(colors().border, 0));
        axis->grid()->setZeroLinePen(QPen(colors().border, 0));
    }
}

}  // namespace sharpbox::ui
