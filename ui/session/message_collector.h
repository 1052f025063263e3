#pragma once

#include "core/run/events.h"

namespace sharpbox::ui {

/// Keeps the warnings of a background job, to be shown with its result.
struct MessageCollector : EventSink {
    void onMessage(const Problem& message) override {
        if (message.severity != Severity::Note) problems.push_back(message);
    }

    Problems problems;
};

}  // namespace sharpbox::ui
