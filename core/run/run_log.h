#pragma once

#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/run/events.h"

namespace sharpbox {

/// Sends messages to the event sink and to the run's log file. What is said before the run has a
/// folder is kept until then.
class RunLog {
public:
    explicit RunLog(EventSink& sink) : sink_(&sink) {}

    EventSink& sink() { return *sink_; }
    void open(fs::path file);

    void report(const Problem& message);
    void report(const Problems& messages);
    /// Reports the notes and warnings among `problems`, then throws their errors, if any.
    void reportOrThrow(const Problems& problems);
    void note(Message what) { report({Severity::Note, std::move(what)}); }
    void line(const std::string& text);
    /// From any thread. The message waits for deliver(), and is said only once however often it
    /// comes.
    void post(Problem message);
    void deliver();
    /// Only the thread that made the log may call anything but post().
    bool isOwnedByThisThread() const { return owner_ == std::this_thread::get_id(); }
    /// To the file alone.
    void write(const std::string& text);

private:
    EventSink* sink_;
    fs::path file_;
    std::string unwritten_;
    std::thread::id owner_ = std::this_thread::get_id();
    std::mutex mutex_;
    Problems posted_;
    std::set<std::string> everPosted_;
};

}  // namespace sharpbox
