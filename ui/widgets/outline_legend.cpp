#include "ui/widgets/outline_legend.h"

#include <QPainter>

#include "ui/theme.h"

namespace sharpbox::ui {

QPen outlinePen(const std::string& kind) {
    if (kind == "label") return {QColor(0xff2d95), 1, Qt::DashLine};
    if (kind == "ignored") return {QColor(0x9e9e9e), 1, Qt::DotLine};
    if (kind == "matched") return {QColor(0x2f8fff), 1, Qt::DashLine};
    if (kind == "miss") return {QColor(0xff1744), 2, Qt::DashLine, Qt::FlatCap};
    if (kind == "false") return {QColor(0xff9100), 2, Qt::DashDotDotLine, Qt::FlatCap};
    if (kind == "selected") return {QColor(255, 214, 0, 170), 7};
    return {QColor(0x00c853), 1.6};
}

OutlineLegend::OutlineLegend(std::vector<std::pair<std::string, QString>> entries)
    : entries_(std::move(entries)) {
    setFixedHeight(fontMetrics().height());
}

void OutlineLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    int textWidth = 0;
    for (const auto& entry : entries_) textWidth += fontMetrics().horizontalAdvance(entry.second);
    const int room = std::clamp((width() - textWidth) / static_cast<int>(entries_.size()), 16, 46);
    int x = 0;
    for (const auto& [kind, title] : entries_) {
        painter.setPen(outlinePen(kind));
        painter.drawLine(x, height() / 2, x + room * 3 / 5, height() / 2);
        painter.setPen(colors().muted);
        painter.drawText(rect().translated(x + room * 3 / 5 + 4, 0), Qt::AlignVCenter, title);
        x += room + fontMetrics().horizontalAdvance(title);
    }
}

}  // namespace sharpbox::ui
