#include "ui/session/training_session.h"

#include <mutex>
#include <utility>

#include "core/base/os.h"
#include "core/run/run_list.h"

namespace sharpbox::ui {

struct TrainingSession::Worker : EventSink {
    struct Mail {
        Progress progress;
        Problems messages;
        std::optional<Problems> outcome;
        bool hasFinished = false;
    };

    Worker(Project project, std::optional<bool> resume, bool overwrites)
        : thread([=, this, project = std::move(project)] { train(project, resume, overwrites); }) {}
    ~Worker() override { finish(); }

    void finish() {
        control.stop();
        if (thread.joinable()) thread.join();
    }

    void train(const Project& project, std::optional<bool> resume, bool overwrites) {
        os::giveWayToWindow();
        Problems errors;
        bool hasFinished = false;
        try {
            const TrainRequest request{
                .resume = resume ? *resume : resumesByDefault(project.runFolder()),
                .overwrites = overwrites};
            hasFinished = project.train(request, control, *this).status == RunStatus::Finished;
        } catch (const Cancelled&) {
            onMessage({Severity::Note, msg("Stopped before training began.")});
        } catch (const std::exception& cause) {
            errors = problemsOf(cause);
        }
        const std::scoped_lock lock(mutex);
        mail.outcome = std::move(errors);
        mail.hasFinished = hasFinished;
    }

    void onProgress(const Progress& progress) override {
        const std::scoped_lock lock(mutex);
        mail.progress = progress;
    }

    void onMessage(const Problem& message) override {
        const std::scoped_lock lock(mutex);
        mail.messages.push_back(message);
    }

    Mail take() {
        const std::scoped_lock lock(mutex);
        return {mail.progress, std::exchange(mail.messages, {}), mail.outcome, mail.hasFinished};
    }

    TrainControl control;
    std::mutex mutex;
    Mail mail;
    std::thread thread;  // Last, so that the rest exists when it starts.
};

TrainingSession::TrainingSession() {
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, &TrainingSession::collect);
}

TrainingSession::~TrainingSession() = default;

TrainingSession::State TrainingSession::state() const {
    if (!worker_) return State::Idle;
    if (worker_->control.isStopping()) return State::Stopping;
    if (!worker_->control.isPaused()) return State::Running;
    return progress_.activity == Activity::Paused ? State::Paused : State::Pausing;
}

void TrainingSession::start(const Project& project, std::optional<bool> resume, bool overwrites) {
    if (worker_) return;
    progress_ = {};
    hasFinished_ = false;
    runFolder_ = project.runFolder();
    worker_ = std::make_unique<Worker>(project, resume, overwrites);
    timer_.start();
    emit started();

    emit changed();
}

void TrainingSession::pause() {
    request(&TrainControl::pause);
}
void TrainingSession::resume() {
    request(&TrainControl::resume);
}
void TrainingSession::stop() {
    request(&TrainControl::stop);
}
void TrainingSession::stopAndWait() {
    if (!worker_) return;
    worker_->finish();
    collect();
}

void TrainingSession::saveNow() {
    request(&TrainControl::save);
}

void TrainingSession::request(void (TrainControl::*what)()) {
    if (!worker_) return;
    (worker_->control.*what)();
    emit changed();
}

void TrainingSession::collect() {
    const Worker::Mail mail = worker_->take();
    progress_ = mail.progress;
    hasFinished_ = mail.hasFinished;
    for (const Problem& problem : mail.messages) emit message(problem);
    if (mail.outcome) {
        timer_.stop();
        worker_.reset();
        emit ended(*mail.outcome);
    }
    emit changed();
}

}  // namespace sharpbox::ui
