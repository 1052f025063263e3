#include <algorithm>
#include <format>

#include "app/cli/commands.h"
#include "app/tasks.h"
#include "core/base/files.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/det/inference_setup.h"
#include "core/det/nn/model_file.h"
#include "core/det/weights.h"
#include "core/imaging/image_file.h"

namespace sharpbox::cli {
namespace {

struct Setup {
    Options options;
    fs::path model;
};

Setup setUp(const DetectorFlags& flags, Console& console) {
    RunLog log(console);
    std::vector<Override> overrides = parseOverrides(flags.overrides);
    if (!flags.device.empty()) overrides.push_back({"sharpbox.device", flags.device});
    fs::path model = det::findWeightsFile(resolveUserPath(flags.model, fs::current_path()));
    if (model.empty()) model = fromUtf8(flags.model);
    if (flags.config.empty()) {
        if (flags.model.empty())
            throw UsageError(msg("A model is needed."), {}, msg("Give -m MODEL or -c CONFIG."));
        return {det::defaultInferenceOptions(overrides, fs::current_path(), log), model};
    }
    const Project project =
        Project::open(fromUtf8(flags.config), allTasks(), overrides, fs::current_path());
    Options options = det::inferenceOptions(project, log);
    if (flags.model.empty()) {
        model = det::defaultModel(project, log);
        log.note(msg("Using %1.", model));
    }
    return {std::move(options), model};
}

/// Detections have no text, so a file with any was made by a person, or is something else.
void protectLabels(const fs::path& file) {
    if (!isFile(file)) return;
    bool isDisposable = true;
    try {
        for (const std::string& line : split(readFile(file), '\n')) {
            if (trim(line).empty()) continue;
            isDisposable =
                isDisposable && std::ranges::all_of(det::parseLabelLine(line).boxes,
                                                    &std::string::empty, &det::Box::text);
        }
    } catch (const Error&) {
        isDisposable = false;
    }
    if (!isDisposable)
        throw Error(msg("This file holds more than earlier detections, and would be lost."), {file},
                    msg("Name another file, or delete it first."));
}

}  // namespace

int detect(const DetectorFlags& flags, Console& console) {
    const Setup setup = setUp(flags, console);
    const fs::path input = flags.input.empty() ? setup.options.path("Global.infer_img")
                                               : absolutePath(fromUtf8(flags.input));
    const fs::path output =
        flags.output.empty() ? setup.options.path("Global.save_res_path") : fromUtf8(flags.output);
    if (output.empty() || (input.empty() && flags.config.empty()))
        throw UsageError(msg("Images and a file for their boxes are needed."), {},
                         msg("Give -i IN and --out FILE."));
    protectLabels(output);
    std::vector<fs::path> images;
    if (input.empty()) {
        Problems messages;
        for (const det::LabelledImage& image : det::validationImages(setup.options, messages))
            images.push_back(image.file);
    } else {
        images = isFile(input) ? std::vector{input} : requireImages(input);
    }
    const det::Detector detector = det::openModel(setup.model, setup.options);

    os::catchInterrupts();
    std::string lines;
    size_t done = 0;
    size_t boxes = 0;
    for (const fs::path& image : images) {
        if (os::interrupted()) {
            console.onMessage({Severity::Error, msg("Stopped before this image."), {image}});
            break;
        }
        console.showCount(done, images.size());
        try {
            // With the folder's name first, as PPOCRLabel has it.
            det::LabelLine line{toUserPath(image, image.parent_path().parent_path())};
            for (det::Detection& found : detector.detect(image))
                line.boxes.push_back({std::move(found.points)});
            lines += det::formatLabelLine(line);
            boxes += line.boxes.size();
            ++done;
        } catch (const Error& error) {
            console.onMessage(error.problem());
        }
    }
    if (done > 0) writeFileAtomically(output, lines);
    return console.finish(
        {{"images", done}, {"boxes", boxes}, {"out", toUtf8(output)}},
        std::format("Boxes: {}  Images: {}  File: {}", boxes, done, toUtf8(output)));
}

int evaluate(const DetectorFlags& flags, Console& console) {
    if (flags.labels.empty() && flags.config.empty())
        throw UsageError(msg("There are no labels to score against."), {},
                         msg("Name a label file with --labels."));
    const Setup setup = setUp(flags, console);
    Problems messages;
    const det::Images images = flags.labels.empty()
                                   ? det::validationImages(setup.options, messages)
                                   : det::readForScoring({fromUtf8(flags.labels)}, setup.options,
                                                         "Eval.dataset", messages);
    for (const Problem& message : messages) console.onMessage(message);
    const det::Tally tally =
        det::evaluate(det::openModel(setup.model, setup.options), images, [&](size_t done) {
            console.showCount(done, images.size());
            return true;
        }).value_or(det::Tally());
    return console.finish(
        {{"precision", tally.precision()},
         {"recall", tally.recall()},
         {"hmean", tally.hmean()},
         {"images", images.size()}},
        std::format("Precision {:.4f}  Recall {:.4f}  Hmean {:.4f}  ({} images)", tally.precision(),
                    tally.recall(), tally.hmean(), images.size()));
}

}  // namespace sharpbox::cli
