#include "ui/models/run_history.h"

#include <algorithm>

namespace sharpbox::ui {

void RunHistory::add(const MetricRecord& record) {
    using Kind = MetricRecord::Kind;
    const auto step = static_cast<double>(record.step);
    if (record.kind == Kind::Resume) {
        for (Series& each : series_) {
            const auto kept = std::ranges::upper_bound(each.steps, step) - each.steps.begin();
            for (QList<double>* column : {&each.steps, &each.seconds, &each.values})
                column->resize(kept);
        }
        std::erase_if(marks_, [&](const MetricRecord& mark) { return mark.step > record.step; });
    }
    if (record.kind != Kind::Train && record.kind != Kind::Validation) {
        marks_.push_back(record);
        return;
    }
    for (const auto& [name, value] : record.values) {
        const Series* known = find(name, record.kind);
        Series& curve = known != nullptr ? series_[known - series_.data()]
                                         : series_.emplace_back(Series{name, record.kind});
        curve.steps << step;
        curve.seconds << record.seconds;
        curve.values << value;
    }
}

const Series* RunHistory::find(std::string_view name, MetricRecord::Kind kind) const {
    const auto found = std::ranges::find_if(
        series_, [&](const Series& each) { return each.name == name && each.kind == kind; });
    return found == series_.end() ? nullptr : &*found;
}

QList<double> smoothed(const QList<double>& values, double weight) {
    QList<double> result(values.size(), Qt::Uninitialized);
    double* next = result.data();
    double sum = 0;
    double mass = 0;
    for (const double value : values) {
        sum = weight * sum + value;
        mass = weight * mass + 1;
        *next++ = sum / mass;
    }
    return result;
}

}  // namespace sharpbox::ui
