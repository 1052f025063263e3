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
/// A job that meets a full disk or a held file is tried again, and those behind it wait.
class RunWriter {
public:
    struct Blockage {
        enum class Cause : char { FullDisk, HeldFile };
        Cause cause;
        Location where;
    };

    RunWriter();
    /// Does what is left, trying each job once more.
    ~RunWriter();
    RunWriter(const RunWriter&) = delete;
    RunWriter& operator=(const RunWriter&) = delete;

    /// `job` must own what it writes, and must do no harm if it is repeated after a failure.
    void submit(std::function<void()> job);

    /// Returns whether all is written. It waits no longer than `patience`.
    bool waitUntilIdle(std::chrono::milliseconds patience);
    /// What the writer is waiting for, if anything.
    std::optional<Blockage> blockage() const;
    /// From now on, a blockage is a failure like any other.
    void giveUpWaiting();
    /// Throws the first failure since the last call.
    void rethrow();

private:
    void work();

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;  ///< The first one stays here while it runs.
    std::optional<Blockage> blockage_;
    std::exception_ptr failure_;
    bool mayWait_ = true;
    bool isClosing_ = false;
    std::thread thread_;
};

}  // namespace sharpbox
