#include "core/base/work.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace sharpbox {

void parallelFor(size_t count, const std::function<void(size_t)>& work, const Pulse& pulse,
                 size_t threads) {
    std::atomic<size_t> next = 0;
    std::atomic<size_t> done = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    const auto takeTurns = [&](const Pulse& report) {
        try {
            for (size_t index = next++; index < count; index = next++) {
                report(done, count);
                work(index);
                ++done;
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(mutex);
            if (!failure) failure = std::current_exception();
        }
    };
    const size_t cores = std::thread::hardware_concurrency();
    {
        std::vector<std::jthread> helpers;
        for (size_t i = 1; i < std::min({count, cores, threads > 0 ? threads : cores}); ++i)
            helpers.emplace_back(takeTurns, noPulse);
        takeTurns(pulse);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace sharpbox
