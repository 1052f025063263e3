#pragma once

#include <string>

#include "core/base/clock.h"
#include "core/base/json.h"
#include "core/base/work.h"
#include "core/run/events.h"

namespace sharpbox::cli {

/// What a command says. Its result goes to standard output, and all else to standard error.
class Console : public EventSink {
public:
    void useJson(bool json) { json_ = json; }
    /// For a rank that does not lead: it shows no progress and no notes.
    void setQuiet(bool quiet) { isQuiet_ = quiet; }

    void onProgress(const Progress& progress) override;
    void onMessage(const Problem& message) override;
    void onLogLine(const std::string& line) override;

    /// A line that the next one replaces. It shows only on a terminal.
    void showBar(double fraction, const std::string& text);
    void showCount(size_t done, size_t total);
    /// Shows a job's progress, and from now on makes Ctrl+C cancel it.
    Pulse pulse();

    /// Prints `fields` and the problems so far as JSON, or else `text`. Returns the exit status.
    int finish(Json fields, const std::string& text);
    int fail(const Problems& problems);

private:
    void clearBar();

    bool json_ = false;
    bool isQuiet_ = false;
    Problems problems_;
    size_t barLength_ = 0;
    Stopwatch sinceBar_;
};

}  // namespace sharpbox::cli
