#include "ui/models/chart_plan.h"

#include <algorithm>
#include <cmath>

namespace sharpbox::ui {

using Kind = MetricRecord::Kind;

std::vector<ChartContent> ChartPlan::of(const RunHistory& history,
                                        const std::vector<ScoreInfo>& scores) {
    ChartContent losses{ChartContent::Role::Loss, tr("Loss")};
    ChartContent rate{.title = tr("Learning rate"), .startsAtZero = true};
    ChartContent adversary{ChartContent::Role::Loss, tr("Discriminator")};
    for (const Series& series : history.series()) {
        if (series.kind != Kind::Train || series.name.ends_with("_bytes")) continue;
        // "loss_shrink_maps" would crowd the legend.
        const QString label = QString::fromStdString(series.name).remove("loss_").remove("_maps");
        if (label.contains("_d_")) {
            adversary.curves.push_back({QString(label).replace("_d_", " "), series});
        } else {
            (series.name == kRateName ? rate : losses).curves.push_back({label, series});
        }
    }
    if (losses.curves.size() == 1) losses.subtitle = losses.curves[0].label;
    std::vector<ChartContent> charts = scoreCharts(history, scores);
    charts.insert(charts.begin(), losses);
    if (!adversary.curves.empty()) charts.push_back(adversary);
    charts.push_back(rate);
    charts.push_back(memoryChart(history));
    return charts;
}

std::vector<ChartContent> ChartPlan::scoreCharts(const RunHistory& history,
                                                 const std::vector<ScoreInfo>& scores) {
    std::vector<ChartContent> charts;
    std::vector<std::string> units;
    for (const ScoreInfo& score : scores) {
        const size_t index = std::ranges::find(units, score.unit) - units.begin();
        const QString title = QString::fromStdString(score.title);
        const QString method = QString::fromStdString(score.method);
        if (index == units.size()) {
            units.push_back(score.unit);
            charts.push_back({ChartContent::Role::Score, title, method});
            if (!score.baselineName.empty() && std::isfinite(score.baseline)) {
                charts.back().baseline = score.baseline;
                charts.back().baselineLabel = QString::fromStdString(score.baselineName);
            }
        }
        ChartContent& chart = charts[index];
        if (chart.title != title) chart.title = tr("Validation");
        if (chart.subtitle != method) chart.subtitle.clear();
        const Series* series = history.find(score.name, Kind::Validation);
        chart.curves.push_back(
            {QString::fromStdString(score.name), series != nullptr ? *series : Series()});
    }
    if (charts.empty()) charts.push_back({ChartContent::Role::Score, tr("Validation")});
    return charts;
}

ChartContent ChartPlan::memoryChart(const RunHistory& history) {
    ChartContent chart{.title = tr("Memory"), .startsAtZero = true};
    const auto add = [&](std::string_view name, const QString& label) {
        const Series* found = history.find(name, Kind::Train);
        if (found == nullptr) return false;
        chart.curves.push_back({label, *found});
        for (double& value : chart.curves.back().series.values) value /= 1U << 30U;
        return true;
    };
    if (add(kVramAllocatedName, tr("allocated"))) chart.title = tr("VRAM, GB");
    add(kVramReservedName, tr("reserved"));
    add(kVramTotalName, tr("card"));
    if (add(kRamName, tr("RAM")) && chart.curves.size() == 1) chart.title = tr("RAM, GB");
    return chart;
}

}  // namespace sharpbox::ui
