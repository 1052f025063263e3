#include "core/compute/cpu/threads.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <torch/torch.h>

#include "core/base/os.h"
#include "core/base/os_machine.h"

namespace sharpbox::cpu {
namespace {

/// On a cache line of its own.
struct alignas(64) Share {
    std::atomic<Index> next = 0;
    Index end = 0;
};

/// Threads that help whoever asks. OpenMP's all have to pass through each region, so one that
/// another program keeps from its core stops the rest. Here a helper that comes late is not waited
/// for.
class Helpers {
public:
    /// Calls `work` with 0 on this thread, and with other numbers on the helpers that come in time.
    void run(Index threads, const std::function<void(Index thread)>& work) {
        Job job{&work, threads};
        std::unique_lock lock(mutex_);
        for (; count_ < wanted_ + threads - 1; ++count_) std::thread([this] { serve(); }).detach();
        wanted_ += threads - 1;
        open_.push_back(&job);
        lock.unlock();
        posted_.notify_all();
        job.work(0);

        lock.lock();
        wanted_ -= threads - 1;
        std::erase(open_, &job);
        lock.unlock();
        // A last piece is short. If it is not, this core is better given to the helper that has it.
        const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
        while (job.inside > 0 && std::chrono::steady_clock::now() < patience) {
        }
        if (job.inside > 0) {
            lock.lock();
            left_.wait(lock, [&] { return job.inside == 0; });
        }
        if (job.failure) std::rethrow_exception(job.failure);
    }

private:
    struct Job {
        void work(Index thread) {
            try {
                (*function)(thread);
            } catch (const std::exception&) {
                if (!hasFailed.exchange(true)) failure = std::current_exception();
            }
        }

        const std::function<void(Index)>* function;
        Index threads;
        Index joined = 1;
        std::atomic<int> inside = 0;
        std::atomic<bool> hasFailed = false;
        std::exception_ptr failure;
    };

    /// A helper sleeps between jobs, since a system gives a core sooner to a thread that has slept.
    void serve() {
        for (std::unique_lock lock(mutex_);;) {
            posted_.wait(lock, [this] { return !open_.empty(); });
            Job& job = *open_.front();
            const Index thread = job.joined++;
            if (job.joined == job.threads) open_.erase(open_.begin());
            ++job.inside;
            lock.unlock();
            job.work(thread);
            lock.lock();
            if (--job.inside == 0) left_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable left_;
    std::vector<Job*> open_;
    Index count_ = 0;
    Index wanted_ = 0;
};

/// Never destroyed, since its threads last as long as the program.
Helpers& helpers() {
    static auto* const instance = new Helpers;
    return *instance;
}

/// After each of LibTorch's own operations, OpenMP's threads would spin for 200 ms on the helpers'
/// cores. It has read its variables before the program starts, so it has to be told by a call.
bool shortenSpinning() noexcept try {
    if (os::hasEnvironmentVariable("KMP_BLOCKTIME")) return false;
    for (const std::filesystem::path& file : os::loadedLibraries()) {
        if (file.stem().u8string().find(u8"omp") == std::u8string::npos) continue;
        if (void* setDefaults = os::findSymbol(os::loadLibrary(file), "kmp_set_defaults")) {
            reinterpret_cast<void (*)(const char*)>(setDefaults)("KMP_BLOCKTIME=200us");
            return true;
        }
    }
    return false;
} catch (const std::exception&) {
    return false;
}

[[maybe_unused]] const bool kSpinsBriefly = shortenSpinning();

}  // namespace

void shareOut(Index count, Index scratchFloats, const std::function<void(Index, float*)>& work) {
    const Index threads = std::min<Index>(count, at::get_num_threads());
    const Index stride = dividedUp(scratchFloats, 16) * 16;
    const torch::Tensor memory = torch::empty(threads * stride);
    auto* scratch = memory.data_ptr<float>();
    if (threads <= 1) {
        for (Index piece = 0; piece < count; ++piece) work(piece, scratch);
        return;
    }
    // A thread begins on the same stretch in every layer, which it may still have in its cache.
    std::vector<Share> shares(threads);
    for (Index i = 0; i < threads; ++i) {
        shares[i].next = count * i / threads;
        shares[i].end = count * (i + 1) / threads;
    }
    helpers().run(threads, [&](Index thread) {
        for (Index i = 0; i < threads; ++i) {
            Share& share = shares[(thread + i) % threads];
            for (Index piece = share.next++; piece < share.end; piece = share.next++)
                work(piece, scratch + thread * stride);
        }
    });
}

void shareOut(Index count, const std::function<void(Index)>& work) {
    shareOut(count, 0, [&](Index piece, float* /*scratch*/) { work(piece); });
}

}  // namespace sharpbox::cpu
