#include "core/engine/heartbeat.h"

#include <condition_variable>
#include <mutex>

#include "core/base/clock.h"

namespace sharpbox {

struct Heartbeat::Shared {
    void beat(c10d::Store& store) {
        std::vector<std::int64_t> counts(sinceHeard.size());
        std::unique_lock lock(mutex);
        do {
            for (int other = 0; other < std::ssize(counts); ++other) {
                lock.unlock();
                const std::int64_t count = store.add(std::to_string(other), other == rank ? 1 : 0);
                lock.lock();
                if (std::exchange(counts[other], count) != count) sinceHeard[other].restart();
            }
        } while (
            !changed.wait_for(lock, std::chrono::milliseconds(500), [this] { return isEnding; }));
    }

    int rank = 0;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<Stopwatch> sinceHeard;
    bool isEnding = false;
    bool hasEnded = false;
};

Heartbeat::Heartbeat(c10::intrusive_ptr<c10d::Store> store, int rank, int size,
                     double patienceSeconds)
    : shared_(std::make_shared<Shared>()), patienceSeconds_(patienceSeconds) {
    shared_->rank = rank;
    shared_->sinceHeard.resize(size);
    thread_ = std::thread([shared = shared_, store = std::move(store)] {
        const auto end = [&] {
            const std::scoped_lock lock(shared->mutex);
            shared->hasEnded = true;
            shared->changed.notify_all();
        };
        try {
            shared->beat(*store);
            end();
        } catch (const std::exception&) {
            end();  // The store has gone, and so every rank falls silent.
        }
    });
}

Heartbeat::~Heartbeat() {
    std::unique_lock lock(shared_->mutex);
    shared_->isEnding = true;
    shared_->changed.notify_all();
    // It may be stuck in a call to a store that has frozen.
    const bool hasEnded = shared_->changed.wait_for(lock, std::chrono::seconds(1),
                                                    [this] { return shared_->hasEnded; });
    lock.unlock();
    hasEnded ? thread_.join() : thread_.detach();
}

std::optional<int> Heartbeat::silentRank() const {
    const std::scoped_lock lock(shared_->mutex);
    const auto& clocks = shared_->sinceHeard;
    const auto longest = std::ranges::max_element(clocks, {}, &Stopwatch::seconds);
    if (longest->seconds() < patienceSeconds_) return std::nullopt;
    // If it does not hear itself either, the store is silent, and that is on rank 0's machine.
    const bool isDeaf = clocks[shared_->rank].seconds() > patienceSeconds_ / 2;
    return isDeaf ? 0 : static_cast<int>(longest - clocks.begin());
}

}  // namespace sharpbox
