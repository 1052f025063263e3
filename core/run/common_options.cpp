#include "core/run/common_options.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/random.h"

namespace sharpbox {

void addMachineOptions(Schema& schema) {
    schema.add("sharpbox.device", OptionType::Text, "auto", msg("Device"),
               msg("auto, cpu, cuda, or cuda:N for one card of several."));
    schema
        .add("sharpbox.accumulation_steps", OptionType::Integer, 1, msg("Accumulation steps"),
             msg("Batches whose gradients are averaged in one step. It gives a larger batch "
                 "without more memory."))
        .range(1, 1024);
    schema
        .add("sharpbox.keep_states", OptionType::Integer, 3, msg("States to keep"),
             msg("How many of the newest training states stay on disk. Weights files are never "
                 "deleted."))
        .range(1, 1e6);
}

void addHoldoutOption(Schema& schema) {
    schema
        .add("sharpbox.val_holdout", OptionType::Real, 0, msg("Held-out share"),
             msg("With no validation set, this share of the training images is kept out of "
                 "training and scored instead. The seed chooses them."))
        .range(0, 0.5);
}

std::vector<bool> chooseHeldOut(const std::vector<std::string>& names, double fraction,
                                std::uint64_t seed) {
    std::vector<bool> heldOut(names.size());
    std::map<std::pair<std::uint64_t, std::string_view>, std::vector<size_t>> ranked;
    for (size_t i = 0; i < names.size(); ++i) {
        RandomStream random({seed, RandomStream::key("holdout"), RandomStream::key(names[i])});
        ranked[{random.next(), names[i]}].push_back(i);
    }
    if (fraction <= 0 || ranked.size() < 2) return heldOut;
    const auto wanted =
        static_cast<size_t>(std::lround(fraction * static_cast<double>(ranked.size())));
    auto group = ranked.begin();
    for (size_t left = std::clamp<size_t>(wanted, 1, ranked.size() - 1); left > 0;
         --left, ++group) {
        for (const size_t index : group->second) heldOut[index] = true;
    }
    return heldOut;
}

}  // namespace sharpbox
