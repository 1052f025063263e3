#include "core/base/clock.h"

#include <format>
#include <iomanip>
#include <sstream>

#include "core/base/os.h"

namespace sharpbox {
namespace {

std::string now(const char* format) {
    const std::tm parts = os::localTime(std::time(nullptr));
    std::ostringstream text;
    text << std::put_time(&parts, format);
    return text.str();
}

}  // namespace

std::string timeText() {
    return now("%Y-%m-%d %H:%M:%S");
}

std::string preciseTimeText() {
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    return std::format("{}.{:03}", timeText(), sinceEpoch / std::chrono::milliseconds(1) % 1000);
}

std::string timeStamp() {
    return now("%Y%m%d_%H%M%S");
}

}  // namespace sharpbox
