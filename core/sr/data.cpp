#include "core/sr/data.h"

#include <algorithm>
#include <map>

#include "core/imaging/image_file.h"
#include "core/run/common_options.h"
#include "core/sr/schema.h"

namespace sharpbox::sr {
namespace {

void append(Problems& to, const Problems& more) {
    to.insert(to.end(), more.begin(), more.end());
}

/// Headers give sizes before EXIF rotation, so a pair that seems not to fit is decoded to be sure.
void checkPair(const PairFiles& pair, cv::Size sharp, cv::Size partner, int scale, int allowance) {
    try {
        requireScale(pair, sharp, partner, scale, allowance);
    } catch (const Error&) {
        requireScale(pair, readImage(pair.sharp).size(), readImage(pair.partner).size(), scale,
                     allowance);
    }
}

std::vector<PairFiles> usablePairs(const Options& options, const std::string& section,
                                   int smallestSide, Problems& messages) {
    const int scale = options.smallInteger("scale");
    const int allowance = section == "datasets.train" ? scale - 1 : kMaxCutOff;
    std::vector<PairFiles> usable;
    Problems skipped;
    Problems mismatched;
    for (PairFiles& pair :
         findPairs(options.path(section + ".dataroot_gt"), options.path(section + ".dataroot_lq"),
                   options.text(section + ".filename_tmpl"), scale, messages)) {
        cv::Size sharp;
        cv::Size partner;
        try {
            sharp = readImageSize(pair.sharp);
            partner = pair.partner.empty() ? cv::Size(sharp.width / scale, sharp.height / scale)
                                           : readImageSize(pair.partner);
        } catch (const Error& error) {
            const Problem& cause = error.problem();
            skipped.push_back(
                {Severity::Warning, msg("Skipped. %1", cause.what), cause.where, cause.fix});
            continue;
        }
        try {
            checkPair(pair, sharp, partner, scale, allowance);
        } catch (const Error& error) {
            if (mismatched.size() > 20)
                break;  // Each costs two decodes, and the cause is plain by now.
            mismatched.push_back(error.problem());
        }
        if (std::min(partner.width, partner.height) < (smallestSide + scale - 1) / scale) {
            skipped.push_back({Severity::Warning,
                               msg("Skipped: it is %1x%2, and %3 pixels a side are needed.",
                                   sharp.width, sharp.height, smallestSide),
                               {pair.sharp}});
        } else {
            usable.push_back(std::move(pair));
        }
    }
    throwIfErrors(mismatched);
    if (usable.empty()) {
        throw Error(msg("None of the %1 images can be used. The first: %2", skipped.size(),
                        skipped.front().what),
                    options.locate(section + ".dataroot_gt"),
                    msg("Use larger images, or a smaller crop size or border."));
    }
    append(messages, abridged(skipped));
    return usable;
}

/// Tiles of one photograph ("0001_s003") share a name, so that they are held out together.
std::string sourceName(const PairFiles& pair) {
    const std::string stem = toUtf8(pair.sharp.stem());
    const size_t digits = stem.find_last_not_of("0123456789") + 1;
    const bool isTile = stem.size() - digits >= 3 && stem.substr(0, digits).ends_with("_s");
    return isTile ? stem.substr(0, digits - 2) : stem;
}

std::vector<PairFiles> takeHeldOut(std::vector<PairFiles>& training, const Options& options) {
    std::vector<std::string> names;
    std::ranges::transform(training, std::back_inserter(names), sourceName);
    const std::vector<bool> heldOut =
        chooseHeldOut(names, options.real("sharpbox.val_holdout"), options.integer("manual_seed"));
    std::vector<PairFiles> kept;
    std::vector<PairFiles> result;
    for (size_t i = 0; i < training.size(); ++i)
        (heldOut[i] ? result : kept).push_back(std::move(training[i]));
    training = std::move(kept);
    return result;
}

}  // namespace

Data findData(const Options& options, int smallestValidationSide) {
    Data data;
    const int crop = options.smallInteger("datasets.train.gt_size");
    const std::vector<std::string> sections = validationSections(options);
    data.training = usablePairs(options, "datasets.train",
                                sections.empty() ? std::max(crop, smallestValidationSide) : crop,
                                data.messages);
    for (const std::string& section : sections) {
        std::string name = options.text(section + ".name");
        if (name.empty() || std::ranges::count(data.validation, name, &ValidationSet::name) > 0) {
            name = section.substr(section.find('.') + 1);
        }
        data.validation.push_back(
            {name, usablePairs(options, section, smallestValidationSide, data.messages)});
    }
    if (sections.empty()) {
        if (auto heldOut = takeHeldOut(data.training, options); !heldOut.empty()) {
            data.validation.push_back({"held-out images", std::move(heldOut)});
        } else {
            const auto count = std::min<ptrdiff_t>(4, std::ssize(data.training));
            data.validation.push_back(
                {"training images", {data.training.begin(), data.training.begin() + count}});
        }
    }
    data.messages.push_back(
        {Severity::Note,
         msg("Training on %1 images, and validating on %2 (%3).", data.training.size(),
             data.validation[0].pairs.size(), data.validation[0].name)});
    return data;
}

}  // namespace sharpbox::sr
