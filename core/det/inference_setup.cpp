#include "core/det/inference_setup.h"

#include <algorithm>
#include <array>

#include "core/config/yaml_reader.h"
#include "core/det/checks.h"
#include "core/det/schema.h"
#include "core/det/weights.h"

namespace sharpbox::det {
namespace {

bool comparesWithTraining(const Problem& problem) {
    return problem.where.key == "Eval.dataset.transforms" && problem.severity != Severity::Error;
}

bool mattersToInference(const Problem& problem) {
    const auto isUnder = [&](const char* prefix) { return problem.where.key.starts_with(prefix); };
    return !comparesWithTraining(problem) &&
           std::ranges::any_of(std::array{"Architecture", "PostProcess", "Eval.dataset.transforms",
                                          "sharpbox.device"},
                               isUnder);
}

}  // namespace

Options defaultInferenceOptions(const std::vector<Override>& overrides, const fs::path& root,
                                RunLog& log) {
    ConfigValue values = parseYaml(
        "{PostProcess: {thresh: 0.3, box_thresh: 0.6, unclip_ratio: 1.5}, Eval: {dataset: "
        "{transforms: "
        "[{DecodeImage: {img_mode: BGR}}, {DetResizeForTest: ~}, {NormalizeImage: ~}]}}}");
    for (const Override& change : overrides) values.set(change.key, change.value);
    Options options(schema(), values, {}, root);
    Problems problems = checkAll(options, checkSettings(options));
    for (Problem& problem : problems) problem.where.line = 0;
    // Only a whole config has to describe its network and its training.
    const bool describesNetwork = options.isSet("Architecture.Backbone.name");
    std::erase_if(problems, [&](const Problem& problem) {
        if (values.find(problem.where.key) != nullptr) return comparesWithTraining(problem);
        return !describesNetwork || !mattersToInference(problem);
    });
    log.reportOrThrow(problems);
    return options;
}

Options inferenceOptions(const Project& project, RunLog& log) {
    if (project.task().id() != "det") {
        throw Error(msg("This is not a text detection config."), {project.document().file()},
                    msg("Use a PaddleOCR config."));
    }
    Options options = project.options();
    Problems problems = project.check();
    std::erase_if(problems, [&](const Problem& problem) {
        // A mistyped -o is never passed over.
        const bool wasGiven =
            problem.where.line == 0 && options.values().find(problem.where.key) != nullptr;
        return !mattersToInference(problem) && (!wasGiven || problem.severity != Severity::Warning);
    });
    log.reportOrThrow(problems);
    return options;
}

fs::path defaultModel(const Project& project, RunLog& log) {
    const TrainControl neverStopped;
    const Options options = project.options();
    if (options.isSet(kCheckpointsKey))
        return obtainWeights(options, kCheckpointsKey, log, neverStopped);
    // The window, which has no working directory, may have put the run beside the config.
    Project asInWindow = project;
    asInWindow.setRoot(project.document().file().parent_path());
    for (const fs::path& run : {project.runFolder(), asInWindow.runFolder()}) {
        if (fs::path best = run / "best_accuracy.pdparams"; !run.empty() && isFile(best))
            return best;
    }
    if (options.isSet(kPretrainedKey))
        return obtainWeights(options, kPretrainedKey, log, neverStopped);
    throw Error(msg("This config has no trained weights yet."), {project.runFolder()},
                msg("Train it first, or name a model with -m."));
}

Images validationImages(const Options& options, Problems& messages) {
    const std::vector<fs::path> files = options.paths("Eval.dataset.label_file_list");
    if (!files.empty()) return readForScoring(files, options, "Eval.dataset", messages);
    if (options.real("sharpbox.val_holdout") <= 0 ||
        options.paths("Train.dataset.label_file_list").empty() ||
        options.reals("Train.dataset.ratio_list").empty()) {
        throw Error(msg("There are no labels to score against."),
                    options.locate("Eval.dataset.label_file_list"),
                    msg("Name a label file with --labels."));
    }
    return readData(options).validation;
}

}  // namespace sharpbox::det
