#pragma once

#include <memory>
#include <optional>
#include <thread>

#include <torch/csrc/distributed/c10d/Store.hpp>

namespace sharpbox {

/// Tells a rank that is busy from one that has gone. A process that dies closes its connections,
/// but a machine that freezes or loses its network does not.
class Heartbeat {
public:
    /// `store` must be a connection of its own.
    Heartbeat(c10::intrusive_ptr<c10d::Store> store, int rank, int size, double patienceSeconds);
    ~Heartbeat();
    Heartbeat(const Heartbeat&) = delete;
    Heartbeat& operator=(const Heartbeat&) = delete;

    /// The rank that has been silent for longest, if that is too long.
    std::optional<int> silentRank() const;

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    double patienceSeconds_;
    std::thread thread_;
};

}  // namespace sharpbox
