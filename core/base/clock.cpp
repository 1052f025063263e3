#include "core/base/clock.h"

#include <format>
#include <iomanip>
#include <sstream>

#include "core/base/os.h"

namespace sharpbox {
namespace {

using Clock = std::chrono::system_clock;

constexpr const char* kReadable = "%Y-%m-%d %H:%M:%S";

// Never from std::time(), which lags this clock by a few milliseconds.
std::string localText(const char* format, Clock::time_point moment = Clock::now()) {
    const std::tm parts = os::localTime(Clock::to_time_t(moment));
    std::ostringstream text;
    text << std::put_time(&parts, format);
    return text.str();
}

}  // namespace

std::string timeText() {
    return localText(kReadable);
}

std::string preciseTimeText() {
    const Clock::time_point now = Clock::now();
    const auto second = std::chrono::floor<std::chrono::seconds>(now);
    return std::format("{}.{:03}", localText(kReadable, second),
                       (now - second) / std::chrono::milliseconds(1));
}

std::string timeStamp() {
    return localText("%Y%m%d_%H%M%S");
}

}  // namespace sharpbox
