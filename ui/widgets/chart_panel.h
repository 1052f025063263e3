#pragma once

#include <vector>

#include <QGridLayout>

#include "ui/session/run_watcher.h"
#include "ui/widgets/metric_chart.h"

namespace sharpbox::ui {

/// A run's charts, with one crosshair and one set of controls.
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartPanel(const RunWatcher& run);

signals:
    void checkpointClicked(qint64 step);

private:
    QLayout* makeControls();
    void arrange(size_t count);
    void refresh();

    const RunWatcher* run_;
    ChartSettings settings_;
    QGridLayout* grid_ = new QGridLayout;
    QPushButton* follow_ = button("followLive", tr("Follow live"), {}, "flat");
    std::vector<MetricChart*> charts_;
};

}  // namespace sharpbox::ui
