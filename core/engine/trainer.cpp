#include "core/engine/trainer.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "core/base/text.h"
#include "core/engine/device.h"
#include "core/engine/run_recorder.h"

namespace sharpbox {
namespace {

constexpr int kMaxNonFiniteStreak = 10;

/// The mean of each loss since it was last taken.
class LossMeter {
public:
    void add(const NamedTensors& parts) {
        for (const auto& [name, value] : parts) {
            auto sum = std::ranges::find(sums_, name, &Sum::name);
            if (sum == sums_.end()) sum = sums_.insert(sum, {name, torch::zeros_like(value)});
            sum->total += value.detach();
            ++sum->count;
        }
    }

    NamedValues take() {
        NamedValues means;
        for (const Sum& sum : sums_)
            means.emplace_back(sum.name, sum.total.item<double>() / sum.count);
        sums_.clear();
        return means;
    }

private:
    struct Sum {
        std::string name;
        torch::Tensor total;
        int count = 0;
    };
    std::vector<Sum> sums_;
};

class Trainer {
public:
    Trainer(Learner& learner, const TrainPlan& plan, const Options& options,
            const TrainRequest& request, TrainControl& control, RunLog& log)
        : learner_(learner),
          plan_(plan),
          control_(control),
          log_(log),
          accumulation_(options.smallInteger("sharpbox.accumulation_steps")),
          recorder_(learner, plan, options, request, log),
          phases_(learner.phases()),
          firstStep_(step()),
          secondsAtFirstStep_(recorder_.seconds()) {}

    RunInfo run() {
        try {
            loop();
        } catch (const std::exception& cause) {
            recordFailure(cause);
            throw;
        }
        return recorder_.info();
    }

private:
    std::int64_t step() const { return recorder_.position().step; }
    bool isLastStep() const { return step() >= plan_.totalSteps; }
    bool isDue(std::int64_t interval) const { return step() % interval == 0 || isLastStep(); }

    void loop() {
        BatchLoader loader(learner_.samples(), plan_.loader, recorder_.position().samples);
        if (isLastStep()) log_.note(msg("The run already has all its %1 steps.", plan_.totalSteps));
        showPreviews();
        validateIfDue();
        while (!isLastStep() && obeyControl()) {
            trainStep(loader);
            logLosses();
            validateIfDue();
            if (std::ranges::any_of(plan_.saveIntervals, [this](std::int64_t interval) {
                    return step() % interval == 0;
                }))
                save();
            if (sincePreviews_.seconds() > previewInterval_) showPreviews();
            announce(Activity::Training);
        }
        save();
        showPreviews();
        const bool finished = isLastStep() && recorder_.position().validatedStep == step();
        recorder_.setStatus(finished ? RunStatus::Finished : RunStatus::Stopped);
        const std::string time = formatDuration(recorder_.seconds());
        log_.note(finished ? msg("Finished %1 steps in %2.", step(), time)
                           : msg("Stopped and saved at step %1.", step()));
    }

    /// Returns false if the run is to stop.
    bool obeyControl() {
        saveIfAsked();
        if (control_.isPaused()) {
            recorder_.setStatus(RunStatus::Paused);
            showPreviews();
            while (control_.isPaused() && !control_.isStopping()) {
                announce(Activity::Paused);
                control_.waitWhilePaused();
                saveIfAsked();
            }
            recorder_.setStatus(RunStatus::Running);
            announce(Activity::Training);
        }
        return !control_.isStopping();
    }

    void trainStep(BatchLoader& loader) {
        const Stopwatch stopwatch;
        std::vector<std::vector<torch::Tensor>> batches;
        for (int i = 0; i < accumulation_; ++i) {
            Batch batch = loader.next();
            for (const Problem& skipped : batch.skipped) {
                if (reported_.insert(skipped.where.text()).second) log_.report(skipped);
            }
            for (torch::Tensor& tensor : batch.tensors) tensor = tensor.to(plan_.device);
            learner_.prepare(batch.tensors, recorder_.position().samples +
                                                std::uint64_t{1} * i * plan_.loader.batchSize);
            batches.push_back(std::move(batch.tensors));
        }
        const bool finite = std::ranges::all_of(
            phases_, [&](const Phase& phase) { return runPhase(phase, batches); });
        if (finite) learner_.afterStep();
        isWhole_ = true;
        recorder_.advance(static_cast<std::uint64_t>(plan_.loader.batchSize) * accumulation_);
        nonFiniteStreak_ = finite ? 0 : nonFiniteStreak_ + 1;
        if (!finite) handleNonFinite();
        // The first step also sets up kernels and caches, so it soon has to stop counting.
        const double weight = step() - firstStep_ <= 2 ? 1 : 0.05;
        secondsPerStep_ = std::lerp(secondsPerStep_, stopwatch.seconds(), weight);
    }

    /// Returns false, with the weights unchanged, if the loss is not finite.
    bool runPhase(const Phase& phase, std::vector<std::vector<torch::Tensor>>& batches) {
        if (phase.isDue && !phase.isDue(step() + 1)) return true;
        phase.optimizer->clearGradients();
        for (auto& batch : batches) {
            const Loss loss = phase.loss(batch);
            (loss.total / accumulation_).backward();
            if (!std::isfinite(loss.total.item<double>())) return false;
            losses_.add(loss.parts);
        }
        isWhole_ = false;
        phase.optimizer->step(phase.rate(step() + 1));
        return true;
    }

    void handleNonFinite() {
        recorder_.record(MetricRecord::Kind::NonFinite);
        if (nonFiniteStreak_ == 1) {
            log_.report(
                {Severity::Warning,
                 msg("Step %1 was skipped, because its loss is not a finite number.", step())});
        }
        if (nonFiniteStreak_ >= kMaxNonFiniteStreak || (isLastStep() && nonFiniteStreak_ > 1)) {
            throw Error(
                msg("The loss was not a finite number for %1 steps in a row.", nonFiniteStreak_),
                {}, msg("Lower the learning rate, then resume from the last checkpoint."));
        }
    }

    void logLosses() {
        // By time, so that charts move at any speed, and ever more sparsely, so that the file stays
        // small.
        const double interval = std::max(1.0, recorder_.seconds() / 2000) / secondsPerStep_;
        // A mean of very few steps would show as a spike.
        const bool printIsNear =
            static_cast<double>(plan_.printEvery - step() % plan_.printEvery) < interval / 2;
        const bool chartIsDue =
            static_cast<double>(step() - loggedStep_) >= interval && !printIsNear;
        if (!chartIsDue && !isDue(plan_.printEvery) && step() != firstStep_ + 1) return;
        loggedStep_ = step();
        NamedValues values = losses_.take();
        values.emplace_back(kRateName, phases_.front().rate(step()));
        if (isDue(plan_.printEvery)) {
            std::string line = std::format("step {}/{}", step(), plan_.totalSteps);
            for (const auto& [name, value] : values)
                line += std::format("  {} {:.4e}", name, value);
            log_.line(line + "  left " + formatDuration(secondsLeft()));
        }
        for (auto& reading : memoryUse(plan_.device)) values.push_back(std::move(reading));
        recorder_.record(MetricRecord::Kind::Train, std::move(values));
    }

    void validateIfDue() {
        const std::int64_t counted = step() - plan_.validateAfter;
        const bool due = isLastStep() || (counted > 0 && counted % plan_.validateEvery == 0) ||
                         (step() == firstStep_ && recorder_.startsTrained());
        if (!due || recorder_.position().validatedStep == step()) return;
        announce(Activity::Validating);
        const auto values = learner_.validate(recorder_.folder(), step(),
                                              [this] { return !control_.isStopping(); });
        if (values) recorder_.recordValidation(*values);
    }

    void save() {
        // Such weights may be beyond repair, and must not push a good state out.
        if (nonFiniteStreak_ > 1) return;
        announce(Activity::Saving);
        recorder_.saveCheckpoint();
    }

    void saveIfAsked() {
        if (!control_.takeSaveRequest() || nonFiniteStreak_ > 1) return;
        save();
        log_.note(msg("Saved at step %1.", step()));
    }

    void showPreviews() {
        if (previewedStep_ == step()) return;
        const Stopwatch stopwatch;
        try {
            writePreviews(recorder_.folder(), {step(), learner_.previews()});
        } catch (const Error& error) {
            // A picture that another program holds open is no reason to end a run.
            const Problem& cause = error.problem();
            if (reported_.insert("previews").second)
                log_.report({Severity::Warning, cause.what, cause.where, cause.fix});
        }
        previewedStep_ = step();
        // They may take about 2% of the time.
        previewInterval_ = std::max(2.0, 50 * stopwatch.seconds());
        sincePreviews_.restart();
    }

    double secondsLeft() const {
        // Once there is enough to go by, the mean counts validation and saving too.
        const std::int64_t done = step() - firstStep_;
        const double each =
            done < 50 ? secondsPerStep_
                      : (recorder_.seconds() - secondsAtFirstStep_) / static_cast<double>(done);
        return each * static_cast<double>(std::max<std::int64_t>(0, plan_.totalSteps - step()));
    }

    void announce(Activity activity) {
        log_.sink().onProgress({activity, step(), plan_.totalSteps,
                                secondsPerStep_ > 0 ? 1 / secondsPerStep_ : 0, secondsLeft()});
    }

    void recordFailure(const std::exception& cause) {
        const std::string text = Error(problemsOf(cause)).what();
        log_.write(text);
        // Each is tried whatever became of the other, and the first failure is the one to report.
        const auto attempt = [this](const auto& action) {
            try {
                action();
            } catch (const std::exception& another) {
                log_.write(another.what());
            }
        };
        if (isWhole_ && step() > firstStep_) attempt([this] { save(); });
        attempt([&] { recorder_.setStatus(RunStatus::Failed, text); });
    }

    Learner& learner_;
    const TrainPlan& plan_;
    TrainControl& control_;
    RunLog& log_;
    int accumulation_;
    RunRecorder recorder_;
    std::vector<Phase> phases_;
    std::int64_t firstStep_;
    double secondsAtFirstStep_;
    double secondsPerStep_ = 0;
    LossMeter losses_;
    std::int64_t loggedStep_ = 0;
    Stopwatch sincePreviews_;
    double previewInterval_ = 0;
    std::int64_t previewedStep_ = -1;
    std::set<std::string> reported_;
    int nonFiniteStreak_ = 0;
    bool isWhole_ = true;  ///< False while the weights are between two steps.
};

}  // namespace

RunInfo runTraining(Learner& learner, const TrainPlan& plan, const Options& options,
                    const TrainRequest& request, TrainControl& control, RunLog& log) {
    os::keepFreedMemory();
    return Trainer(learner, plan, options, request, control, log).run();
}

}  // namespace sharpbox
