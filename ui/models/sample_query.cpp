#include "ui/models/sample_query.h"

#include <algorithm>

#include "core/base/text.h"

namespace sharpbox::ui {
namespace {

bool mentions(const DataSample& sample, const std::string& lowered) {
    const auto isIn = [&](std::string_view text) {
        return lowerAscii(text).find(lowered) != std::string::npos;
    };
    return isIn(sample.name()) || std::ranges::any_of(sample.boxes, isIn, &TextBox::text);
}

}  // namespace

std::vector<Severity> severitiesOf(const DataSet& set) {
    std::vector<Severity> worst(set.samples.size(), Severity::Note);
    for (const Finding& finding : set.findings) {
        if (finding.sample != Finding::kNoSample)
            worst[finding.sample] = std::max(worst[finding.sample], finding.problem.severity);
    }
    return worst;
}

std::vector<int> SampleQuery::run(const DataSet& set) const {
    std::vector<int> badness(set.samples.size());
    for (const Finding& finding : set.findings) {
        if (finding.sample != Finding::kNoSample &&
            (scope != Scope::WithFault || finding.fault == fault))
            badness[finding.sample] += finding.problem.severity == Severity::Error ? 1000 : 1;
    }
    const std::string lowered = lowerAscii(text);
    std::vector<int> found;
    for (int i = 0; i < std::ssize(set.samples); ++i) {
        const DataSample& sample = set.samples[i];
        const bool isInScope =
            scope >= Scope::WithProblems
                ? badness[i] > 0
                : scope == Scope::All || set.isValidation(sample) == (scope == Scope::Validation);
        if (isInScope && (lowered.empty() || mentions(sample, lowered)) &&
            (!bar || bar->first.holds(bar->second, sample)))
            found.push_back(i);
    }
    const auto sortBy = [&](auto key) { std::ranges::stable_sort(found, {}, key); };
    const auto area = [&](int i) { return set.samples[i].size.area(); };
    switch (order) {
    case Order::Listed: break;
    case Order::Name: sortBy([&](int i) { return set.samples[i].name(); }); break;
    case Order::Problems: sortBy([&](int i) { return -badness[i]; }); break;
    case Order::Smallest: sortBy(area); break;
    case Order::Largest: sortBy([&](int i) { return -area(i); }); break;
    case Order::MostBoxes: sortBy([&](int i) { return -std::ssize(set.samples[i].boxes); }); break;
    }
    return found;
}

}  // namespace sharpbox::ui
