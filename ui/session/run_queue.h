#pragma once

#include <cstdint>
#include <vector>

#include <QLockFile>
#include <QObject>

#include "ui/session/training_session.h"

namespace sharpbox::ui {

/// Experiments that run one after another. It is kept in a file, so it survives a restart, and the
/// experiment that was under way then resumes.
class RunQueue : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Waiting, Begun, Finished, Failed };

    struct Entry {
        fs::path config;
        std::string text;  ///< The config as it was when it was queued.
        fs::path root;
        fs::path runFolder;
        State state = State::Waiting;
        std::string failure;
    };

    RunQueue(const fs::path& file, Tasks tasks, TrainingSession& training);

    const std::vector<Entry>& entries() const { return entries_; }
    bool isRunning() const { return isRunning_; }
    bool hasWork() const;
    /// The entry that is training now, or -1.
    int current() const { return current_; }
    /// Why the queue cannot be used, or its last change could not be stored.
    const Problems& problems() const { return problems_; }

    /// A project that was opened from an unfinished run's folder resumes.
    void add(const Project& project);
    void remove(int index);
    void moveUp(int index);
    /// If another run is under way, the queue waits for its end.
    void start();
    /// The present run goes on, and no other follows it.
    void hold();

signals:
    void changed();

private:
    void load();
    void store();
    bool mayChange();
    void startNext();
    void followRun();
    void endRun(const Problems& errors);

    fs::path file_;
    QLockFile lock_;
    Tasks tasks_;
    TrainingSession* training_;
    std::vector<Entry> entries_;
    Problems problems_;
    int current_ = -1;
    bool isRunning_ = false;
};

}  // namespace sharpbox::ui
