#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "core/base/error.h"

namespace sharpbox {

/// Writes a run's files in order on a thread of its own, so that training never waits for the disk.
/// A job that meets a full disk is tried again every second, and those behind it wait.
class RunWriter {
public:
    RunWriter();
    /// Does what is left, trying each job once more.
    ~RunWriter();
    RunWriter(const RunWriter&) = delete;
    RunWriter& operator=(const RunWriter&) = delete;

    /// `job` must own what it writes, and must do no harm if it is repeated after a failure.
    void submit(std::function<void()> job);

    /// Returns whether all is written. It waits no longer than `patience`.
    bool waitUntilIdle(std::chrono::milliseconds patience);
    /// What could not be written, while the disk is full.
    std::optional<Problem> blockage() const;
    /// From now on, a full disk is a failure like any other.
    void giveUpWaiting();
    /// Throws the first failure since the last call.
    void rethrow();

private:
    void work();

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;  ///< The first one stays here while it runs.
    std::optional<Problem> blockage_;
    std::exception_ptr failure_;
    bool waitsForRoom_ = true;
    bool isClosing_ = false;
    std::thread thread_;
};

}  // namespace sharpbox
