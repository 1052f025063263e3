#include "core/sr/config/network_offers.h"

#include <algorithm>

#include "core/sr/models/variants.h"

namespace sharpbox::sr {
namespace {

Architecture variant(const char* name) {
    const VariantKind& kind = kindNamed(variantKinds(), name);
    return {*kind.generator, kind.defaults};
}

}  // namespace

const std::vector<NetworkOffer>& networkOffers() {
    static const std::vector<NetworkOffer> table = {
        {"compact",
         "Compact",
         {"SRVGGNetCompact", "{num_feat: 64, num_conv: 16, act_type: prelu}"},
         1,
         1,
         5e-4},
        {"ultracompact",
         "UltraCompact",
         {"SRVGGNetCompact", "{num_feat: 64, num_conv: 8, act_type: prelu}"},
         0.5,
         1,
         5e-4},
        {"span_s", "SPAN", variant("span_s"), 1, 2.2, 5e-4},
        {"spanf", "SPAN-F", variant("spanf"), 0.5, 1.3, 5e-4},
        {"realplksr", "RealPLKSR", variant("realplksr"), 16, 1.7, 5e-4},
        {"realplksr_tiny", "RealPLKSR tiny", variant("realplksr_tiny"), 6, 1.7, 5e-4},
        {"omnisr", "OmniSR", variant("omnisr"), 17, 6, 5e-4},
        {"esrgan", "ESRGAN", {"RRDBNet", "{num_feat: 64, num_block: 23, num_grow_ch: 32}"}, 45, 12},
        {"dat_light", "DAT light", variant("dat_light"), 18, 4.4},
        {"dat_2", "DAT 2", variant("dat_2"), 125, 12},
        {"swinir_m", "SwinIR", variant("swinir_m"), 76, 8},
        {"rcan", "RCAN", variant("rcan"), 35, 13},
    };
    return table;
}

const NetworkOffer& offerNamed(const std::string& id) {
    return *std::ranges::find(networkOffers(), id, &NetworkOffer::id);
}

void offerNetworks(OptionSpec& question, const std::vector<std::string>& ids) {
    question.oneOf(ids).fallback = ids.front();
    for (const std::string& id : ids) {
        const NetworkOffer& offer = offerNamed(id);
        question.choiceTitles.push_back(
            msg("%1: time ×%2, memory ×%3", offer.title, offer.time, offer.memory));
    }
}

}  // namespace sharpbox::sr
