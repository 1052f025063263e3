#include "app/cli/console.h"

#include <algorithm>
#include <format>
#include <iostream>

#include "core/base/message_json.h"
#include "core/base/os.h"
#include "core/base/paths.h"
#include "core/base/text.h"

namespace sharpbox::cli {

void Console::onProgress(const Progress& progress) {
    if (isQuiet_) return;
    if (progress.activity == Activity::Preparing) {
        showCount(progress.step, std::max<std::int64_t>(1, progress.totalSteps));
        return;
    }
    if (progress.activity == Activity::Downloading) {
        showBar(static_cast<double>(progress.step) /
                    std::max(1.0, static_cast<double>(progress.totalSteps)),
                std::format("{} MB", progress.step >> 20));
        return;
    }
    showBar(static_cast<double>(progress.step) / static_cast<double>(progress.totalSteps),
            std::format("{}/{}  {:.1f} steps/s  {} left", progress.step, progress.totalSteps,
                        progress.stepsPerSecond, formatDuration(progress.secondsLeft)));
}

void Console::onMessage(const Problem& message) {
    if (isQuiet_ && message.severity == Severity::Note) return;
    if (message.severity != Severity::Note) problems_.push_back(message);
    const bool plain = message.severity == Severity::Note && message.where.text().empty();
    onLogLine(plain ? message.what.text() : message.text());
}

void Console::onLogLine(const std::string& line) {
    clearBar();
    std::cerr << line << '\n';
}

void Console::showBar(double fraction, const std::string& text) {
    if (!os::standardErrorIsTerminal() || (barLength_ > 0 && sinceBar_.seconds() < 0.2)) return;
    constexpr size_t kWidth = 24;
    std::string bar(static_cast<size_t>(std::clamp(fraction, 0.0, 1.0) * kWidth), '#');
    bar.resize(kWidth, '-');
    const std::string line = std::format("[{}] {}", bar, text);
    clearBar();
    std::cerr << line << std::flush;
    barLength_ = line.size();
    sinceBar_.restart();
}

void Console::showCount(size_t done, size_t total) {
    showBar(static_cast<double>(done) / static_cast<double>(total),
            std::format("{}/{}", done, total));
}

Pulse Console::pulse() {
    os::catchInterrupts();
    return [this](size_t done, size_t total) {
        if (os::interrupted()) throw Cancelled();
        showCount(done, std::max<size_t>(total, 1));
    };
}

void Console::clearBar() {
    if (barLength_ > 0) std::cerr << '\r' << std::string(barLength_, ' ') << '\r';
    barLength_ = 0;
}

int Console::finish(Json fields, const std::string& text) {
    clearBar();
    if (json_) {
        Json& list = fields["problems"] = Json::array();
        for (const Problem& problem : problems_) list.push_back(problemJson(problem));
        std::cout << jsonText(fields);
    } else if (!text.empty()) {
        std::cout << text << '\n';
    }
    return hasErrors(problems_) ? 1 : 0;
}

int Console::fail(const Problems& problems) {
    for (const Problem& problem : problems) onMessage(problem);
    finish(Json::object(), "");
    return 1;
}

}  // namespace sharpbox::cli
