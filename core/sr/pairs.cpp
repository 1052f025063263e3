#include "core/sr/pairs.h"

#include <format>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/imaging/image_file.h"

namespace sharpbox::sr {
namespace {

using FilesByStem = std::map<std::string, std::vector<fs::path>>;

/// The files that `stem` could mean. One whose name matches exactly hides the others.
std::vector<fs::path> candidatesFor(const std::string& stem, const fs::path& sharp, int scale,
                                    const FilesByStem& files) {
    for (const std::string& wanted : {stem, std::format("{}x{}", stem, scale)}) {
        const auto found = files.find(lowerAscii(wanted));
        if (found == files.end()) continue;
        for (const fs::path& file : found->second) {
            if (toUtf8(file.stem()) == wanted && file.extension() == sharp.extension())
                return {file};
        }
        return found->second;
    }
    return {};
}

}  // namespace

std::vector<PairFiles> findPairs(const fs::path& sharpFolder, const fs::path& partnerFolder,
                                 const std::string& pattern, int scale, Problems& warnings) {
    std::vector<PairFiles> pairs;
    for (fs::path& file : requireImages(sharpFolder)) pairs.push_back({std::move(file)});
    if (partnerFolder.empty()) return pairs;

    FilesByStem partners;
    std::set<fs::path> unused;
    for (const fs::path& file : requireImages(partnerFolder)) {
        partners[lowerAscii(toUtf8(file.stem()))].push_back(file);
        unused.insert(file);
    }
    Problems errors;
    for (PairFiles& pair : pairs) {
        const std::string stem =
            std::string(pattern).replace(pattern.find("{}"), 2, toUtf8(pair.sharp.stem()));
        const std::vector<fs::path> candidates = candidatesFor(stem, pair.sharp, scale, partners);
        if (candidates.size() == 1) {
            pair.partner = candidates[0];
            unused.erase(pair.partner);
        } else if (candidates.empty()) {
            errors.push_back({Severity::Error,
                              msg("There is no image named %1 in %2.", stem, partnerFolder),
                              {pair.sharp},
                              msg("Add it, or remove this image.")});
        } else {
            errors.push_back(
                {Severity::Error,
                 msg("Both %1 and %2 could be its partner.", candidates[0], candidates[1]),
                 {pair.sharp},
                 msg("Remove one of them.")});
        }
    }
    throwIfErrors(abridged(errors));
    if (!unused.empty()) {
        warnings.push_back({Severity::Warning,
                            msg("Images without a partner are not used: %1, beginning with %2.",
                                unused.size(), unused.begin()->filename()),
                            {partnerFolder}});
    }
    return pairs;
}

void requireScale(const PairFiles& pair, cv::Size sharp, cv::Size partner, int scale,
                  int allowance) {
    const auto fits = [&](std::int64_t large, std::int64_t small) {
        return large >= small * scale && large - small * scale <= allowance;
    };
    if (fits(sharp.width, partner.width) && fits(sharp.height, partner.height)) return;
    throw Error(msg("This image is %1x%2, which is not 1/%3 of its sharp partner's %4x%5.",
                    partner.width, partner.height, scale, sharp.width, sharp.height),
                {pair.partner}, msg("Check the scale and the two folders, or remove the pair."));
}

}  // namespace sharpbox::sr
