#include <bit>
#include <unordered_map>

#include "core/data/inspection.h"
#include "core/imaging/image_file.h"

namespace sharpbox {
namespace {

void reportLeak(DataSet& set, int training, int validation, bool isExact) {
    const std::string& other = set.samples[validation].image;
    set.distrust(
        Fault::Leak, training,
        isExact ? msg("This training image is in the validation set too, as %1.", other)
                : msg("This training image looks like a copy of the validation image %1.", other),
        msg("Remove one of them, or the scores will flatter the model."));
}

/// Finds images whose look differs in at most three bits. Those leave a quarter of the hash whole.
class LookIndex {
public:
    void add(int sample, std::uint64_t look) {
        for (std::uint64_t quarter = 0; quarter < 4; ++quarter) {
            auto& bucket = buckets_[keyOf(look, quarter)];
            // Blank images all share a look, and the check has to stay linear.
            if (bucket.size() < 64) bucket.emplace_back(sample, look);
        }
    }

    /// -1 if there is none.
    int nearest(std::uint64_t look) const {
        std::pair best(4, -1);
        for (std::uint64_t quarter = 0; quarter < 4; ++quarter) {
            const auto bucket = buckets_.find(keyOf(look, quarter));
            if (bucket == buckets_.end()) continue;
            for (const auto& [sample, other] : bucket->second) {
                if (const int distance = std::popcount(look ^ other); distance < best.first)
                    best = {distance, sample};
            }
        }
        return best.second;
    }

private:
    static std::uint64_t keyOf(std::uint64_t look, std::uint64_t quarter) {
        return (look >> (16 * quarter) & 0xFFFFU) << 2U | quarter;
    }

    std::unordered_map<std::uint64_t, std::vector<std::pair<int, std::uint64_t>>> buckets_;
};

void findCopiesInValidation(DataSet& set, const std::vector<Inspection>& inspections,
                            const std::vector<int>& training, const std::vector<int>& validation,
                            const Pulse& pulse) {
    LookIndex index;
    for (const int sample : training) index.add(sample, inspections[sample].look);
    std::vector<int> twins(validation.size());
    parallelFor(
        validation.size(),
        [&](size_t i) {
            const auto pixels = [&](int sample) {
                return readImage(fromUtf8(set.samples[sample].image));
            };
            const int near = index.nearest(inspections[validation[i]].look);
            twins[i] = near >= 0 && looksTheSame(pixels(near), pixels(validation[i])) ? near : -1;
        },
        pulse, 4);
    for (size_t i = 0; i < twins.size(); ++i) {
        if (twins[i] >= 0) reportLeak(set, twins[i], validation[i], false);
    }
}

}  // namespace

void findRepeats(DataSet& set, const std::vector<Inspection>& inspections, const Pulse& pulse) {
    std::unordered_map<std::uint64_t, int> scored;
    std::vector<int> validation;
    std::vector<int> training;
    for (int i = 0; i < std::ssize(set.samples); ++i) {
        const DataSample& sample = set.samples[i];
        if (sample.isUsable && set.isValidation(sample) &&
            scored.emplace(inspections[i].pixels, i).second)
            validation.push_back(i);
    }
    std::unordered_map<std::uint64_t, int> seen;
    for (int i = 0; i < std::ssize(set.samples); ++i) {
        const DataSample& sample = set.samples[i];
        if (!sample.isUsable) continue;
        const bool isScored = set.isValidation(sample);
        // One sharp image may well have several small ones, and two validation sets may overlap.
        const auto [first, isNew] =
            seen.emplace(inspections[i].pixels + 3 * inspections[i].partnerPixels +
                             (isScored ? sample.part + 1 : 0),
                         i);
        const DataSample& earlier = set.samples[first->second];
        if (const auto twin = scored.find(inspections[i].pixels);
            !isScored && twin != scored.end()) {
            reportLeak(set, i, twin->second, true);
        } else if (isNew && !isScored) {
            training.push_back(i);
        } else if (!isNew && (earlier.image != sample.image || earlier.part != sample.part)) {
            const Message what = msg("This image is the same as %1.", earlier.image);
            if (!set.hasBoxes) {
                set.distrust(Fault::Duplicate, i, what, msg("Remove one of them."));
            } else {
                // Only a note: a labelled copy does no harm, and its labels are work that must not
                // be dropped.
                set.findings.push_back(
                    {Fault::Duplicate,
                     {Severity::Note, what, set.locate(i), msg("One of them is enough.")},
                     i});
            }
        }
    }
    findCopiesInValidation(set, inspections, training, validation, pulse);
}

}  // namespace sharpbox
