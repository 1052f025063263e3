#include "core/engine/run_recorder.h"

#include <format>

#include "core/base/files.h"
#include "core/config/yaml_writer.h"
#include "core/engine/device.h"
#include "core/run/run_folder.h"

namespace sharpbox {
namespace {

bool liesWithin(const fs::path& path, const fs::path& folder) {
    return !fromUtf8(toUserPath(path, folder)).is_absolute();
}

std::string measureOf(const ScoreInfo& score) {
    return score.title + ": " + score.method;
}

/// The earlier record of a resumed run, if it can be read.
RunInfo earlierInfo(const fs::path& folder) {
    try {
        return readRunInfo(folder);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

RunRecorder::RunRecorder(Learner& learner, const TrainPlan& plan, const Options& options,
                         const TrainRequest& request, RunLog& log)
    : learner_(&learner),
      plan_(&plan),
      log_(&log),
      folder_(request.runFolder),
      statesToKeep_(options.integer("sharpbox.keep_states")) {
    const fs::path state = restore(request);
    if (state.empty()) {
        const StartingPoint start = learner.initialise();
        startsTrained_ = start.isTrained;
        position_.step = start.step;
        position_.samples =
            start.step * plan.loader.batchSize * options.integer("sharpbox.accumulation_steps");
        position_.origin = start.description.text();
        log.note(start.description);
    }
    const bool continuesHere = !state.empty() && liesWithin(state, folder_);
    if (!continuesHere) {
        setAsideOldRun(options);
        // The best weights stay with the run that they came from.
        position_.best.reset();
    }
    lock_ = lockRun(folder_);
    log.open(folder_ / fromUtf8(plan.logName));

    const RunInfo earlier = earlierInfo(folder_);
    info_ = {.task = plan.task,
             .name = plan.name,
             .started = earlier.started.empty() ? preciseTimeText() : earlier.started,
             .projectRoot = options.projectRoot(),
             .device = plan.device.str(),
             .origin = position_.origin,
             .totalSteps = plan.totalSteps,
             .scores = learner.scores(),
             .versions = libraryVersions()};
    if (position_.bestMeasure != measureOf(info_.scores.front())) {
        position_.best.reset();
    } else if (earlier.scores.size() == info_.scores.size()) {
        info_.scores = earlier.scores;
    }
    writeFileAtomically(folder_ / kRunConfigName, toYaml(options.values()));
    sinceCounted_.restart();
    if (continuesHere) {
        setAsideStatesAfter(folder_, position_.step);
        finishLastMetricLine(folder_);
        record(MetricRecord::Kind::Resume);
        isSaved_ = state == statePath(folder_, position_.step);
    }
    writeInfo();
}

fs::path RunRecorder::restore(const TrainRequest& request) {
    std::vector<StateFile> states;
    if (request.resume) states = listStates(folder_);
    if (states.empty() && !plan_->resumeState.empty()) states.push_back({0, plan_->resumeState});
    for (const StateFile& state : states) {
        try {
            position_ = loadState(state.file, learner_->state());
            log_->note(msg("Resuming from step %1.", position_.step));
            return state.file;
        } catch (const ForeignState&) {
            throw;
        } catch (const Error& damage) {
            if (&state == &states.back()) throw;
            log_->report(
                {Severity::Warning,
                 msg("This state is passed over for the one before. %1", damage.problem().what),
                 {state.file}});
        }
    }
    if (request.resume) log_->note(msg("There is no state to resume from, so a new run starts."));
    return {};
}

void RunRecorder::setAsideOldRun(const Options& options) {
    std::vector<fs::path> needed = plan_->dataPaths;
    needed.push_back(options.projectRoot());
    for (const fs::path& path : needed) {
        if (!liesWithin(path, folder_)) continue;
        throw Error(msg("A run needs a folder of its own, and this one holds %1.", path), {folder_},
                    msg("Give the run another name or folder."));
    }
    if (const fs::path archived = archiveRun(folder_); !archived.empty()) {
        log_->note(msg("The earlier run was kept as %1.", archived));
    }
}

double RunRecorder::seconds() const {
    return position_.seconds + (info_.status == RunStatus::Running ? sinceCounted_.seconds() : 0);
}

void RunRecorder::advance(std::uint64_t samples) {
    ++position_.step;
    position_.samples += samples;
    isSaved_ = false;
    // For windows that watch a run of another process.
    if (sinceInfoWritten_.seconds() > 5) writeInfo();
}

void RunRecorder::record(MetricRecord::Kind kind, NamedValues values) {
    appendMetric(folder_, {kind, position_.step, seconds(), std::move(values)});
}

void RunRecorder::recordValidation(const std::vector<double>& values) {
    info_.scores = learner_->scores();
    NamedValues named;
    std::string line = std::format("step {}  validation", position_.step);
    for (size_t i = 0; i < values.size(); ++i) {
        named.emplace_back(info_.scores[i].name, values[i]);
        line += std::format("  {} {:.4f}", info_.scores[i].name, values[i]);
    }
    record(MetricRecord::Kind::Validation, std::move(named));

    const ScoreInfo& main = info_.scores.front();
    // A tie goes to the later weights, which have trained for longer.
    const double sign = main.higherIsBetter ? 1 : -1;
    if (!std::isnan(values[0]) &&
        (!position_.best || sign * values[0] >= sign * position_.best->value)) {
        learner_->saveWeights(folder_, SaveReason::Best, position_.step);
        position_.best = {values[0], position_.step};
        position_.bestMeasure = measureOf(main);
        record(MetricRecord::Kind::Best);
        line += "  (best)";
    }
    position_.validatedStep = position_.step;
    isSaved_ = false;
    log_->line(line);
    writeInfo();
}

void RunRecorder::saveCheckpoint() {
    if (isSaved_) return;
    Position saved = position_;
    saved.seconds = seconds();
    saveState(statePath(folder_, position_.step), saved, learner_->state());
    learner_->saveWeights(folder_, SaveReason::Checkpoint, position_.step);
    keepNewestStates(folder_, statesToKeep_);
    record(MetricRecord::Kind::Checkpoint);
    isSaved_ = true;
}

void RunRecorder::setStatus(RunStatus status, std::string failure) {
    position_.seconds = seconds();
    sinceCounted_.restart();
    info_.status = status;
    info_.failure = std::move(failure);
    writeInfo();
}

void RunRecorder::writeInfo() {
    info_.step = position_.step;
    info_.seconds = seconds();
    info_.best = position_.best;
    writeRunInfo(folder_, info_);
    sinceInfoWritten_.restart();
}

}  // namespace sharpbox
