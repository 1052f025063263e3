#include "core/run/run_writer.h"

#include <utility>

#include "core/base/files.h"

namespace sharpbox {

RunWriter::RunWriter() : thread_([this] { work(); }) {}

RunWriter::~RunWriter() {
    {
        const std::scoped_lock lock(mutex_);
        waitsForRoom_ = false;
        isClosing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void RunWriter::submit(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_all();
}

bool RunWriter::waitUntilIdle(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [this] { return jobs_.empty(); });
}

std::optional<Problem> RunWriter::blockage() const {
    const std::scoped_lock lock(mutex_);
    return blockage_;
}

void RunWriter::giveUpWaiting() {
    const std::scoped_lock lock(mutex_);
    waitsForRoom_ = false;
    changed_.notify_all();
}

void RunWriter::rethrow() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void RunWriter::work() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [this] { return isClosing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        const std::function<void()>& job = jobs_.front();
        const bool mayWait = waitsForRoom_;
        std::optional<Problem> blockage;
        std::exception_ptr failure;
        lock.unlock();
        try {
            job();
        } catch (const DiskFull& full) {
            if (mayWait) blockage = full.problem();
            failure = std::current_exception();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        lock.lock();
        blockage_ = blockage;
        if (blockage) {
            changed_.wait_for(lock, std::chrono::seconds(1), [this] { return !waitsForRoom_; });
            continue;
        }
        if (!failure_) failure_ = failure;
        jobs_.pop_front();
        changed_.notify_all();
    }
}

}  // namespace sharpbox
