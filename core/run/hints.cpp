#include "core/run/hints.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

namespace sharpbox {

std::optional<double> RunFacts::recentMean(std::string_view name, size_t count) const {
    const std::span<const double> all = values(name, MetricRecord::Kind::Train);
    if (all.size() < count) return std::nullopt;
    const std::span<const double> recent = all.last(count);
    return std::accumulate(recent.begin(), recent.end(), 0.0) / static_cast<double>(count);
}

Problems commonHints(const RunFacts& run) {
    const double waiting = run.recentMean(kDataWaitName, 20).value_or(0);
    if (waiting < 25) return {};
    return {
        {Severity::Note,
         msg("The device waits for data %1% of the time.", std::lround(waiting)),
         {},
         msg("Use more loader threads, move the images to an SSD, or make large images smaller.")}};
}

Problems worseningHint(const RunFacts& run, double margin) {
    constexpr size_t kInARow = 3;
    if (!run.info.best) return {};
    const ScoreInfo& score = run.info.scores.front();
    const std::span<const double> all = run.values(score.name, MetricRecord::Kind::Validation);
    const double sign = score.higherIsBetter ? 1 : -1;
    const double best = run.info.best->value;
    if (all.size() <= kInARow || std::ranges::any_of(all.last(kInARow), [&](double value) {
            return sign * (best - value) <= margin;
        }))
        return {};
    return {
        {Severity::Warning,
         msg("%1 has been below its best for %2 validations or more: %3 now, and %4 at step %5.",
             score.title, kInARow, std::format("{:.4g}", all.back()), std::format("{:.4g}", best),
             run.info.best->step),
         {},
         msg("The best weights are kept. The model may be learning its training images by "
             "heart: add images, or lower the learning rate.")}};
}

}  // namespace sharpbox
