#pragma once

#include <functional>
#include <optional>
#include <utility>

#include <QObject>
#include <QThreadPool>

#include "core/base/error.h"

namespace sharpbox::ui {

/// Runs work off the window's thread, one piece at a time. Only the newest request delivers its
/// result, and nothing is delivered once this object is gone.
class LatestJob : public QObject {
public:
    LatestJob() { pool_.setMaxThreadCount(1); }
    ~LatestJob() override {
        pool_.clear();
        pool_.waitForDone();
    }

    bool isBusy() const { return delivered_ != requested_; }

    /// Nothing that was requested so far will be delivered.
    void cancel() { delivered_ = ++requested_; }

    /// `work` must own all that it uses. `done` or `failed` is called on the window's thread.
    template <typename Work, typename Done>
    void start(Work work, Done done, const std::function<void(const Problems&)>& failed = {}) {
        pool_.clear();
        pool_.start(
            [this, work = std::move(work), done = std::move(done), failed, number = ++requested_] {
                std::function<void()> delivery;
                try {
                    delivery = [done, result = work()]() mutable { done(std::move(result)); };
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
    QThreadPool pool_;
    quint64 requested_ = 0;
    quint64 delivered_ = 0;
};

}  // namespace sharpbox::ui
