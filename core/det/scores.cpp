#include "core/det/scores.h"

#include <algorithm>

namespace sharpbox::det {

Tally& Tally::operator+=(const Tally& other) {
    hits += other.hits;
    labels += other.labels;
    detections += other.detections;
    return *this;
}

Tally matchBoxes(const std::vector<Box>& labels, const std::vector<Detection>& detections) {
    std::vector<const Polygon*> wanted;
    std::vector<const Polygon*> ignored;
    for (const Box& label : labels) {
        if (isSimple(label.points)) (label.isIgnored ? ignored : wanted).push_back(&label.points);
    }
    std::vector<const Polygon*> unmatched;
    for (const Detection& detection : detections) {
        const auto covers = [&](const Polygon* region) {
            return overlapOf(*region, detection.points) > areaOf(detection.points) / 2;
        };
        if (isSimple(detection.points) && std::ranges::none_of(ignored, covers))
            unmatched.push_back(&detection.points);
    }
    Tally tally{0, static_cast<int>(wanted.size()), static_cast<int>(unmatched.size())};
    for (const Polygon* label : wanted) {
        const auto match = std::ranges::find_if(unmatched, [&](const Polygon* found) {
            const double shared = overlapOf(*label, *found);
            return shared > 0 && 2 * shared > areaOf(*label) + areaOf(*found) - shared;
        });
        if (match == unmatched.end()) continue;
        unmatched.erase(match);
        ++tally.hits;
    }
    return tally;
}

}  // namespace sharpbox::det
