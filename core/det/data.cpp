#include "core/det/data.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/run/common_options.h"

namespace sharpbox::det {
namespace {

Images readImages(const fs::path& file, const Options& options, const std::string& dataset,
                  Problems& messages) {
    LabelFile labels = readLabelFile(file, options.path(dataset + ".data_dir"),
                                     options.text(dataset + ".delimiter"));
    Problems errors;
    Problems warnings;
    for (Problem& problem : labels.problems)
        (problem.severity == Severity::Error ? errors : warnings).push_back(std::move(problem));
    if (labels.images.empty() && errors.empty()) {
        errors.push_back({Severity::Error,
                          msg("This label file is empty."),
                          {file},
                          msg("In PPOCRLabel, confirm the images, then choose Export Label.")});
    }
    for (const Problems& some : {abridged(errors), abridged(warnings)})
        messages.insert(messages.end(), some.begin(), some.end());
    return std::move(labels.images);
}

void holdOut(Data& data, const Options& options) {
    std::vector<std::string> names;
    for (const TrainingPart& part : data.training) {
        for (const LabelledImage& image : part.images)
            names.push_back(toUtf8(image.file.filename()));
    }
    const std::vector<bool> heldOut =
        chooseHeldOut(names, options.real("sharpbox.val_holdout"), options.integer("Global.seed"));
    std::set<fs::path> taken;
    size_t index = 0;
    for (TrainingPart& part : data.training) {
        for (LabelledImage& image : std::exchange(part.images, {})) {
            if (!heldOut[index++]) {
                part.images.push_back(std::move(image));
            } else if (taken.insert(image.file).second) {
                data.validation.push_back(std::move(image));
            }
        }
    }
    data.validationName = "held-out images";
    if (!data.validation.empty()) return;
    const Images& first = data.training.front().images;
    data.validation = {first.begin(), first.begin() + std::min<ptrdiff_t>(8, std::ssize(first))};
    data.validationName = "training images";
}

}  // namespace

Images readForScoring(const std::vector<fs::path>& files, const Options& options,
                      const std::string& dataset, Problems& messages) {
    Images all;
    std::set<fs::path> seen;
    size_t repeats = 0;
    for (const fs::path& file : files) {
        for (LabelledImage& image : readImages(file, options, dataset, messages)) {
            if (seen.insert(image.file).second) {
                all.push_back(std::move(image));
            } else {
                ++repeats;
            }
        }
    }
    throwIfErrors(messages);
    if (repeats > 0)
        messages.push_back({Severity::Warning,
                            msg("Lines that repeat an image are not scored: %1.", repeats),
                            {files.back()}});
    return all;
}

Data readData(const Options& options) {
    Data data;
    const std::vector<double> ratios = options.reals("Train.dataset.ratio_list");
    for (const fs::path& file : options.paths("Train.dataset.label_file_list")) {
        data.training.push_back({readImages(file, options, "Train.dataset", data.messages),
                                 ratios[std::min(data.training.size(), ratios.size() - 1)]});
    }
    const std::vector<fs::path> scored = options.paths("Eval.dataset.label_file_list");
    data.validation = readForScoring(scored, options, "Eval.dataset", data.messages);
    if (scored.empty()) {
        holdOut(data, options);
    } else {
        data.validationName = toUtf8(scored.front().filename()) + (scored.size() > 1 ? "…" : "");
    }
    size_t images = 0;
    size_t negatives = 0;
    for (const TrainingPart& part : data.training) {
        images += part.images.size();
        for (const LabelledImage& image : part.images)
            negatives += std::ranges::all_of(image.boxes, &Box::isIgnored) ? 1 : 0;
    }
    if (negatives == images) {
        throw Error(msg("No training image has a box to learn from."),
                    options.locate("Train.dataset.label_file_list"),
                    msg("Label some text. Boxes whose text is ### or * are ignored."));
    }
    data.messages.push_back(
        {Severity::Note, msg("Training on %1 images (%2 without text), and validating on %3 (%4).",
                             images, negatives, data.validation.size(), data.validationName)});
    return data;
}

}  // namespace sharpbox::det
