#include "core/det/tuning/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace sharpbox::det {
namespace {

constexpr size_t kMostFolds = 5;

std::vector<double> hundredths(int first, int last, int step) {
    std::vector<double> values;
    for (int value = first; value <= last; value += step) values.push_back(value / 100.0);
    return values;
}

std::vector<double> including(std::vector<double> values, double extra) {
    if (std::ranges::count(values, extra) == 0) values.push_back(extra);
    return values;
}

struct Trial {
    PostProcess settings;
    std::array<Tally, kMostFolds> folds;
    Tally total;
};

Trial trialOf(const SetScorer& scorer, const PostProcess& settings, size_t folds) {
    Trial trial{settings};
    size_t index = 0;
    for (const std::optional<Tally>& tally : scorer.tallies(settings.lowestScore())) {
        if (!tally) continue;
        trial.folds[index++ % folds] += *tally;
        trial.total += *tally;
    }
    return trial;
}

double distance(const PostProcess& a, const PostProcess& b) {
    return std::abs(a.regions.threshold - b.regions.threshold) +
           std::abs(a.lowestScore() - b.lowestScore()) +
           std::abs(a.unclipRatio - b.unclipRatio) / 5;
}

/// `hiddenFold` plays no part in the choice.
const Trial& bestOf(const std::vector<Trial>& trials, const PostProcess& start,
                    std::optional<double> leastPrecision, std::optional<size_t> hiddenFold) {
    return *std::ranges::max_element(trials, {}, [&](const Trial& trial) {
        Tally seen = trial.total;
        if (hiddenFold) seen -= trial.folds[*hiddenFold];
        return std::tuple(std::min(seen.precision(), leastPrecision.value_or(0)),
                          leastPrecision ? seen.recall() : 0, seen.hmean(),
                          -distance(trial.settings, start));
    });
}

}  // namespace

PostProcess TuningPreset::appliedTo(PostProcess settings) const {
    return {settings.regions, boxThreshold, unclipRatio, scoreThreshold};
}

std::vector<TuningPreset> tuningPresets() {
    return {{msg("Document scans"), 0.6, 1.8, 0.7},
            {msg("Scene text"), 0.4, 2.0, 0.5},
            {msg("Dense small text"), 0.3, 3.0, 0.4}};
}

Landscape landscapeOf(SetScorer& scorer, PostProcess settings, const Pulse& pulse) {
    Landscape landscape{hundredths(10, 95, 5), hundredths(50, 500, 25)};
    for (const TuningPreset& preset : tuningPresets()) {
        scorer.update(preset.appliedTo(settings), pulse);
        landscape.presets.push_back(scorer.total(preset.appliedTo(settings).lowestScore()));
    }
    for (const double ratio : landscape.unclipRatios) {
        settings.unclipRatio = ratio;
        scorer.update(settings, pulse);
        std::vector<Tally>& row = landscape.cells.emplace_back();
        for (const double threshold : landscape.boxThresholds)
            row.push_back(scorer.total(threshold));
    }
    return landscape;
}

SearchResult searchSettings(const std::shared_ptr<const MappedSet>& set, const PostProcess& start,
                            std::optional<double> leastPrecision, const Pulse& pulse) {
    const std::vector<double> thresholds =
        including(hundredths(10, 70, 10), start.regions.threshold);
    const std::vector<double> ratios = including({0.5, 0.75, 1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7,
                                                  1.8, 2.0, 2.25, 2.5, 2.75, 3.0, 3.5, 4.0, 5.0},
                                                 start.unclipRatio);
    const std::vector<double> cuts = including(hundredths(10, 98, 2), start.lowestScore());
    const size_t folds = std::clamp<size_t>(set->mappedCount(), 1, kMostFolds);

    SetScorer scorer(set);
    std::vector<Trial> trials;
    PostProcess settings{start.regions};
    size_t done = 0;
    for (const double threshold : thresholds) {
        settings.regions.threshold = threshold;
        for (const double ratio : ratios) {
            settings.unclipRatio = ratio;
            scorer.update(settings,
                          [&](size_t, size_t) { pulse(done, thresholds.size() * ratios.size()); });
            ++done;
            for (const double cut : cuts) {
                settings.boxThreshold = cut;
                trials.push_back(trialOf(scorer, settings, folds));
            }
        }
    }

    const Trial& best = bestOf(trials, start, leastPrecision, std::nullopt);
    const auto atStart = std::ranges::min_element(
        trials, {}, [&](const Trial& trial) { return distance(trial.settings, start); });
    SearchResult result{best.settings, best.total, atStart->total};
    if (best.total.hits == 0) {
        result.remarks.push_back(
            {Severity::Error,
             msg("No setting finds any labelled text."),
             {},
             msg("Check that the model is trained, and that the labels belong to these images.")});
    } else if (best.total.precision() < leastPrecision.value_or(0)) {
        result.remarks.push_back(
            {Severity::Error,
             msg("No setting reaches a precision of %1. This is the most precise one.",
                 leastPrecision.value_or(0)),
             {},
             msg("Ask for a lower precision.")});
    }
    if (folds < 2) return result;
    Tally unseen;
    for (size_t fold = 0; fold < folds; ++fold)
        unseen += bestOf(trials, start, leastPrecision, fold).folds[fold];
    result.unseen = unseen;
    result.folds = static_cast<int>(folds);
    if (!leastPrecision && best.total.hmean() > result.atStart.hmean() &&
        unseen.hmean() <= result.atStart.hmean()) {
        result.remarks.push_back(
            {Severity::Warning,
             msg("The gain does not hold on images that the search did not see."),
             {},
             msg("Keep the values that you had, or label more images.")});
    }
    return result;
}

}  // namespace sharpbox::det
