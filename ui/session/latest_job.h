#pragma once

#include <atomic>
#include <concepts>
#include <functional>
#include <utility>

#include <QObject>
#include <QThreadPool>

#include "core/base/work.h"

namespace sharpbox::ui {

/// Runs work off the window's thread, one piece at a time. Only the newest request delivers its
/// result, and nothing is delivered once this object is gone.
class LatestJob : public QObject {
public:
    LatestJob() { pool_.setMaxThreadCount(1); }
    ~LatestJob() override {
        cancel();
        pool_.waitForDone();
    }

    bool isBusy() const { return delivered_ != requested_; }
    /// What the work last told its pulse.
    size_t done() const { return done_; }
    size_t total() const { return total_; }

    /// Nothing that was requested so far will be delivered.
    void cancel() {
        pool_.clear();
        delivered_ = ++requested_;
    }

    /// `work` must own all that it uses. It may take a Pulse, which ends it once it is not the
    /// newest. `done` or `failed` is called on the window's thread.
    template <typename Work, typename Done>
    void start(Work work, Done done, const std::function<void(const Problems&)>& failed = {}) {
        pool_.clear();
        done_ = total_ = 0;
        pool_.start(
            [this, work = std::move(work), done = std::move(done), failed, number = ++requested_] {
                std::function<void()> delivery;
                try {
                    delivery = [done, result = run(work, number)]() mutable {
                        done(std::move(result));
                    };
                } catch (const std::exception& cause) {
                    delivery = [failed, problems = problemsOf(cause)] {
                        if (failed) failed(problems);
                    };
                }
                QMetaObject::invokeMethod(
                    this,
                    [this, delivery = std::move(delivery), number] {
                        if (number != requested_) return;
                        delivered_ = number;
                        delivery();
                    },
                    Qt::QueuedConnection);
            });
    }

private:
    template <typename Work>
    auto run(const Work& work, [[maybe_unused]] quint64 number) {
        if constexpr (std::invocable<Work, Pulse>) {
            return work([this, number](size_t done, size_t total) {
                if (number != requested_) throw Cancelled();
                done_ = done;
                total_ = total;
            });
        } else {
            return work();
        }
    }

    QThreadPool pool_;
    std::atomic<quint64> requested_ = 0;
    quint64 delivered_ = 0;
    std::atomic<size_t> done_ = 0;
    std::atomic<size_t> total_ = 0;
};

}  // namespace sharpbox::ui
