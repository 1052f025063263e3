#pragma once

#include <cstdint>
#include <string>

#include "core/base/error.h"

namespace sharpbox {

enum class Activity : std::uint8_t {
    Preparing,
    Downloading,
    Training,
    Validating,
    Saving,
    Paused,
    WaitingForRoom,
    WaitingForFile
};

struct Progress {
    Activity activity = Activity::Preparing;
    std::int64_t step = 0;  ///< While preparing or downloading, this and the total are not steps.
    std::int64_t totalSteps = 0;
    double stepsPerSecond = 0;  ///< 0 until it is known.
    double secondsLeft = 0;
};

/// What a run tells whoever started it. Calls come from the training thread, and must not wait.
class EventSink {
public:
    virtual ~EventSink() = default;

    virtual void onProgress(const Progress& /*progress*/) {}
    /// A note or a warning. Errors are thrown instead.
    virtual void onMessage(const Problem& /*message*/) {}
    /// A routine line of the log, such as the losses.
    virtual void onLogLine(const std::string& /*line*/) {}
};

}  // namespace sharpbox
