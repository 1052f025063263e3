#include "core/run/run_log.h"

#include <utility>

#include "core/base/clock.h"
#include "core/base/files.h"

namespace sharpbox {

void RunLog::open(fs::path file) {
    file_ = std::move(file);
    appendToFile(file_, unwritten_);
    unwritten_.clear();
}

void RunLog::report(const Problem& message) {
    sink_->onMessage(message);
    write(message.text());
}

void RunLog::report(const Problems& messages) {
    for (const Problem& message : messages) report(message);
}

void RunLog::reportOrThrow(const Problems& problems) {
    for (const Problem& problem : problems) {
        if (problem.severity != Severity::Error) report(problem);
    }
    throwIfErrors(problems);
}

void RunLog::line(const std::string& text) {
    sink_->onLogLine(text);
    write(text);
}

void RunLog::post(Problem message) {
    const std::scoped_lock lock(mutex_);
    if (everPosted_.insert(message.text()).second) posted_.push_back(std::move(message));
}

void RunLog::deliver() {
    std::unique_lock lock(mutex_);
    const Problems messages = std::exchange(posted_, {});
    lock.unlock();
    report(messages);
}

void RunLog::write(const std::string& text) {
    unwritten_ += timeText() + " " + text + "\n";
    if (file_.empty()) return;
    try {
        appendToFile(file_, unwritten_);
        unwritten_.clear();
    } catch (const Error&) {
        // A log that cannot be written must not end a run. The text goes with the next line.
        return;
    }
}

}  // namespace sharpbox
