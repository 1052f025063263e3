#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>
#include <vector>

namespace sharpbox {

/// Blocks out of one range of addresses, by best fit. Freed memory is kept, because a training step
/// asks for the same sizes again and again, and fresh pages cost as much as the arithmetic on them.
/// Safe to use from any thread.
class Arena {
public:
    /// It takes `capacity` of addresses for good, and memory only as it is needed.
    explicit Arena(std::uint64_t capacity);

    /// Aligned to 64 bytes. Null if the system has no memory, or more than `limit` would be in use.
    void* allocate(std::uint64_t bytes, std::uint64_t limit = UINT64_MAX);
    /// Returns false if the block is not ours.
    bool release(void* block);
    /// Gives the memory that is not in use back to the system.
    void trim();

    struct Use {
        std::uint64_t allocated = 0;
        std::uint64_t peak = 0;  ///< Of `allocated`, since resetPeak().
        std::uint64_t reserved = 0;
    };
    Use use() const;
    void resetPeak();

private:
    void addGap(std::uint64_t start, std::uint64_t bytes);
    void removeGap(std::uint64_t start);
    bool commit(std::uint64_t start, std::uint64_t end);

    mutable std::mutex mutex_;
    char* base_;
    std::uint64_t capacity_;
    std::map<std::uint64_t, std::uint64_t> gaps_;  ///< Their lengths, by their starts.
    std::set<std::pair<std::uint64_t, std::uint64_t>> gapsByLength_;
    std::unordered_map<std::uint64_t, std::uint64_t> blocks_;
    std::vector<bool> isCommitted_;  ///< For each page.
    Use use_;
};

}  // namespace sharpbox
