#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <QList>

#include "core/run/metric_log.h"

namespace sharpbox::ui {

struct Series {
    std::string name;
    MetricRecord::Kind kind = MetricRecord::Kind::Train;
    QList<double> steps;
    QList<double> seconds;
    QList<double> values;
};

/// A run's records, sorted into curves and marks.
class RunHistory {
public:
    /// A resume drops what came after its step, since that work was lost and is done again.
    void add(const MetricRecord& record);

    const std::vector<Series>& series() const { return series_; }
    const Series* find(std::string_view name, MetricRecord::Kind kind) const;
    /// Checkpoints, bests, resumes and skipped steps.
    const std::vector<MetricRecord>& marks() const { return marks_; }

private:
    std::vector<Series> series_;
    std::vector<MetricRecord> marks_;
};

/// A moving average that keeps the share `weight` of the past, corrected for its start at 0.
QList<double> smoothed(const QList<double>& values, double weight);

}  // namespace sharpbox::ui
