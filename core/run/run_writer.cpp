#include "core/run/run_writer.h"

#include <algorithm>
#include <utility>

#include "core/base/files.h"

namespace sharpbox {

RunWriter::RunWriter() : thread_([this] { work(); }) {}

RunWriter::~RunWriter() {
    {
        const std::scoped_lock lock(mutex_);
        mayWait_ = false;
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

std::optional<RunWriter::Blockage> RunWriter::blockage() const {
    const std::scoped_lock lock(mutex_);
    return blockage_;
}

void RunWriter::giveUpWaiting() {
    const std::scoped_lock lock(mutex_);
    mayWait_ = false;
    changed_.notify_all();
}

void RunWriter::rethrow() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void RunWriter::work() {
    std::unique_lock lock(mutex_);
    for (int tries = 0;;) {
        changed_.wait(lock, [this] { return isClosing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        const std::function<void()>& job = jobs_.front();
        const bool mayWait = mayWait_;
        std::optional<Blockage> blockage;
        std::exception_ptr failure;
        lock.unlock();
        try {
            job();
        } catch (const DiskFull& full) {
            if (mayWait) blockage = {Blockage::Cause::FullDisk, full.problem().where};
            failure = std::current_exception();
        } catch (const FileHeld& held) {
            if (mayWait) blockage = {Blockage::Cause::HeldFile, held.problem().where};
            failure = std::current_exception();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        lock.lock();
        blockage_ = blockage;
        if (blockage) {
            // Each try writes the whole file, which would wear the disk through a night.
            const std::chrono::seconds pause(std::clamp(++tries / 4, 1, 30));
            changed_.wait_for(lock, pause, [this] { return !mayWait_; });
            continue;
        }
        tries = 0;
        if (!failure_) failure_ = failure;
        jobs_.pop_front();
        changed_.notify_all();
    }
}

}  // namespace sharpbox
