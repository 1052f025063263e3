#pragma once

#include <optional>
#include <vector>

#include <QCoreApplication>
#include <QString>

#include "core/run/run_info.h"
#include "ui/models/run_history.h"

namespace sharpbox::ui {

struct Curve {
    QString label;
    Series series;
};

/// What one chart shows.
struct ChartContent {
    enum class Role : char { Loss, Score, Other };

    Role role = Role::Other;
    QString title;
    QString subtitle;
    std::vector<Curve> curves;
    std::optional<double> baseline;
    QString baselineLabel;
    bool startsAtZero = false;
    bool namesItsCurves = false;  ///< Even if there is only one.
};

/// Decides a run's charts: the losses, the scores of each unit, the learning rate, the memory
/// and the load.
class ChartPlan {
    Q_DECLARE_TR_FUNCTIONS(ChartPlan)

public:
    static std::vector<ChartContent> of(const RunHistory& history,
                                        const std::vector<ScoreInfo>& scores);

    /// A run's record has the name in English.
    static QString baselineTitle(const std::string& name);

private:
    static std::vector<ChartContent> scoreCharts(const RunHistory& history,
                                                 const std::vector<ScoreInfo>& scores);

    static ChartContent memoryChart(const RunHistory& history);
    static ChartContent loadChart(const RunHistory& history);
};

}  // namespace sharpbox::ui
