#include "core/sr/architecture.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/weights/weights_file.h"

namespace sharpbox::sr {
namespace {

constexpr int kMaxChannels = 4096;

/// The output and input channels of a 3x3 convolution, or zeros.
std::pair<int, int> channelsOf(const NamedArrays& arrays, const std::string& layer) {
    const NamedArray* weight = findArray(arrays, layer + ".weight");
    if (weight == nullptr || weight->shape.size() != 4 || weight->shape[2] != 3 ||
        std::ranges::max(weight->shape) > kMaxChannels) {
        return {0, 0};
    }
    return {static_cast<int>(weight->shape[0]), static_cast<int>(weight->shape[1])};
}

std::optional<Architecture> detectRrdb(const NamedArrays& arrays) {
    const auto [features, inputs] = channelsOf(arrays, "conv_first");
    Architecture found{Architecture::Type::Rrdb, 0, features, 0,
                       channelsOf(arrays, "body.0.rdb1.conv1").first};
    while (channelsOf(arrays, std::format("body.{}.rdb1.conv1", found.depth)).first > 0)
        ++found.depth;
    for (const int scale : {1, 2, 4}) {
        if (inputs == 3 * (4 / scale) * (4 / scale)) found.scale = scale;
    }
    return found.scale > 0 && found.depth > 0 && features > 0 ? std::optional(found) : std::nullopt;
}

std::optional<Architecture> detectCompact(const GeneratorWeights& weights) {
    const auto layer = [&](int index) {
        return channelsOf(weights.arrays, std::format("body.{}", 2 * index));
    };
    int convolutions = 0;
    while (layer(convolutions).first > 0) ++convolutions;
    if (convolutions < 2 || layer(0).second != 3) return std::nullopt;
    const int outputs = layer(convolutions - 1).first;
    const auto scale = static_cast<int>(std::lround(std::sqrt(outputs / 3.0)));
    if (3 * scale * scale != outputs) return std::nullopt;
    const bool hasSlopes = findArray(weights.arrays, "body.1.weight") != nullptr;
    return Architecture{.scale = scale,
                        .features = layer(0).first,
                        .depth = convolutions - 2,
                        .activation = hasSlopes ? "prelu" : weights.activation};
}

}  // namespace

Architecture Architecture::fromOptions(const Options& options) {
    const auto number = [&](const char* name) {
        return options.smallInteger(childKey("network_g", name));
    };
    if (options.text("network_g.type") == "RRDBNet") {
        return {Type::Rrdb, number("scale"), number("num_feat"), number("num_block"),
                number("num_grow_ch")};
    }
    return {.scale = number("upscale"),
            .features = number("num_feat"),
            .depth = number("num_conv"),
            .activation = options.text("network_g.act_type")};
}

ConfigValue Architecture::toConfig() const {
    ConfigValue config;
    config.set("type", type == Type::Rrdb ? "RRDBNet" : "SRVGGNetCompact");
    config.set("num_in_ch", 3);
    config.set("num_out_ch", 3);
    config.set("num_feat", features);
    if (type == Type::Rrdb) {
        config.set("num_block", depth);
        config.set("num_grow_ch", growth);
        config.set("scale", scale);
    } else {
        config.set("num_conv", depth);
        config.set("upscale", scale);
        config.set("act_type", activation);
    }
    return config;
}

Message Architecture::description() const {
    return type == Type::Rrdb
               ? msg("RRDBNet x%1 (%2 features, %3 blocks)", scale, features, depth)
               : msg("SRVGGNetCompact x%1 (%2 features, %3 convolutions)", scale, features, depth);
}

int Architecture::tilePadding() const {
    // Compact sees exactly this far. RRDB sees hundreds of pixels, but hardly uses the far ones.
    return type == Type::Compact ? depth + 2 : 32 * inputMultiple();
}

double Architecture::costPerPixel() const {
    const double wide = features;
    if (type == Type::Compact) return 9 * wide * (3 + depth * wide + 3 * scale * scale);
    const double denseBlock = growth * (4 * wide + 6 * growth) + wide * (wide + 4 * growth);
    return 9 * (3 * depth * denseBlock + 37 * wide * wide) / (inputMultiple() * inputMultiple());
}

GeneratorWeights readGeneratorWeights(const fs::path& file, const std::optional<std::string>& key) {
    PthFile contents = readWeightsFile(file);
    std::vector<std::string> keys = {"params_ema",       "params", "",   "state_dict",
                                     "model_state_dict", "model",  "net"};
    if (key) keys.insert(keys.begin(), *key);
    if (contents.groups.size() == 1) keys.push_back(contents.groups.begin()->first);
    const auto found = std::ranges::find_if(
        keys, [&](const auto& each) { return contents.groups.contains(each); });
    if (found == keys.end()) {
        throw Error(msg("This file holds no network weights."), {file},
                    msg("Choose a generator's file, such as net_g_latest.pth."));
    }
    GeneratorWeights weights{file, *found, std::move(contents.groups[*found]),
                             contents.texts[kActivationKey]};
    if (weights.activation != "relu" && weights.activation != "leakyrelu")
        weights.activation.clear();
    for (NamedArray& array : weights.arrays) {
        // Training on several cards leaves this prefix.
        if (array.name.starts_with("module.")) array.name.erase(0, 7);
    }
    return weights;
}

Architecture detectArchitecture(const GeneratorWeights& weights) {
    if (const auto found = detectRrdb(weights.arrays)) return *found;
    if (const auto found = detectCompact(weights)) return *found;
    throw Error(
        msg("These weights are not of a supported network. Their first tensor is %1.",
            weights.arrays.front().name),
        {weights.file},
        msg("Use a colour RRDBNet or SRVGGNetCompact generator with BasicSR's tensor names."));
}

}  // namespace sharpbox::sr
