#pragma once

#include <chrono>
#include <string>

namespace sharpbox {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
    void restart() { start_ = Clock::now(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// The local time now: "2026-12-25 10:49:52".
std::string timeText();
/// With milliseconds: "2026-12-25 10:49:52.031".
std::string preciseTimeText();
/// For file names: "20261225_104952".
std::string timeStamp();

}  // namespace sharpbox
