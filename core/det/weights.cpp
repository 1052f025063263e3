#include "core/det/weights.h"

#include <algorithm>
#include <format>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/weights/download.h"
#include "core/weights/pdparams_file.h"
#include "core/weights/safetensors_file.h"

namespace sharpbox::det {
namespace {

NamedArrays parseWeights(std::string_view bytes, const fs::path& file) {
    if (lowerExtension(file) == ".pdiparams" || lowerExtension(file) == ".onnx") {
        throw Error(
            msg("This is a model exported for inference, which cannot be trained or loaded here."),
            {file}, msg("Use the training model's .pdparams, such as best_accuracy.pdparams."));
    }
    if (bytes.starts_with("PK\x03\x04") || bytes.substr(0, 262).ends_with("ustar")) {
        throw Error(
            msg("This is an archive or a PyTorch file, and Paddle's weights are needed here."),
            {file}, msg("Unpack it if it is an archive, and use the .pdparams file."));
    }
    NamedArrays arrays =
        looksLikeSafetensors(bytes) ? parseSafetensors(bytes, file) : parsePdparams(bytes, file);
    if (arrays.empty())
        throw Error(msg("This file holds no network weights."), {file},
                    msg("Use a .pdparams file."));
    return arrays;
}

bool anyNameStarts(const NamedArrays& arrays, std::string_view prefix) {
    return std::ranges::any_of(
        arrays, [&](const NamedArray& array) { return array.name.starts_with(prefix); });
}

/// "layer2.1.bn1.running_mean" gives "res3b.conv0._batch_norm._mean". Other names stay.
std::string fromTimmName(const std::string& name) {
    const std::vector<std::string> parts = split(name, '.');
    std::string leaf = parts.back();
    if (leaf == "running_mean") leaf = "_mean";
    if (leaf == "running_var") leaf = "_variance";
    const auto unit = [&](bool isNorm) { return (isNorm ? "_batch_norm." : "_conv.") + leaf; };
    if (parts.size() == 2 && (parts[0] == "conv1" || parts[0] == "bn1"))
        return "conv." + unit(parts[0] == "bn1");
    if (parts.size() < 4 || !parts[0].starts_with("layer") || parts[1].size() != 1 ||
        parts[2].empty())
        return name;
    const std::string block = std::format("res{}{}", parts[0].back() - '0' + 1,
                                          static_cast<char>(parts[1][0] - '0' + 'a'));
    if (parts[2] == "downsample") return block + ".short." + unit(parts[3] == "1");
    return std::format("{}.conv{}.{}", block, parts[2].back() - '1',
                       unit(parts[2].starts_with("bn")));
}

}  // namespace

fs::path findWeightsFile(const fs::path& path) {
    for (const fs::path& candidate :
         {path, fs::path(path).concat(".pdparams"), path / "best_accuracy.pdparams"}) {
        if (!path.empty() && isFile(candidate)) return candidate;
    }
    return {};
}

fs::path obtainWeights(const Options& options, const std::string& key, RunLog& log,
                       const TrainControl& control) {
    const std::string source = options.text(key);
    if (!isAddress(source)) {
        const fs::path file = findWeightsFile(options.path(key));
        return file.empty() ? options.path(key) : file;
    }
    const fs::path cached = cachedPathOf(source);
    if (!isFile(cached)) log.note(msg("Downloading %1.", urlOf(source)));
    return fetchIntoCache(source,
                          {[&](std::string_view bytes) { parseWeights(bytes, cached); },
                           [&](std::int64_t received, std::int64_t total) {
                               log.sink().onProgress({Activity::Downloading, received, total});
                               return !control.isStopping();
                           }});
}

Weights readWeights(const fs::path& file) {
    Weights weights{file, parseWeights(readFile(file, std::uintmax_t{4} << 30U), file)};
    NamedArrays& arrays = weights.arrays;
    // The student is the model that distillation is for.
    for (const std::string section : {"Student", "Student2", "Teacher"}) {
        if (!anyNameStarts(arrays, section + ".")) continue;
        std::erase_if(arrays, [&](const NamedArray& array) {
            return !array.name.starts_with(section + ".");
        });
        for (NamedArray& array : arrays) array.name.erase(0, section.size() + 1);
        weights.section = section;
        break;
    }
    weights.expectsRgb = anyNameStarts(arrays, "layer1.0.conv1.");
    if (!anyNameStarts(arrays, "backbone.")) {
        for (NamedArray& array : arrays) {
            if (array.name.starts_with("neck.") || array.name.starts_with("head.")) continue;
            array.name = "backbone." + (weights.expectsRgb ? fromTimmName(array.name) : array.name);
        }
    }
    return weights;
}

}  // namespace sharpbox::det
