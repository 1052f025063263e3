#include "core/compute/arena.h"

#include <algorithm>
#include <iterator>

#include "core/base/os_machine.h"

namespace sharpbox {
namespace {

constexpr std::uint64_t kPage = 2U << 20U;  // A huge one.

std::uint64_t roundedUp(std::uint64_t value, std::uint64_t unit) {
    return (value + unit - 1) / unit * unit;
}

}  // namespace

Arena::Arena(std::uint64_t capacity)
    : base_(os::reserveAddresses(roundedUp(capacity, kPage) + kPage)),
      capacity_(base_ != nullptr ? roundedUp(capacity, kPage) : 0),
      isCommitted_(capacity_ / kPage) {
    if (base_ == nullptr) return;
    base_ += kPage - reinterpret_cast<std::uintptr_t>(base_) % kPage;
    addGap(0, capacity_);
}

void* Arena::allocate(std::uint64_t bytes, std::uint64_t limit) {
    if (bytes > capacity_) return nullptr;
    bytes = roundedUp(bytes, 64);
    const std::scoped_lock lock(mutex_);
    const auto fit = gapsByLength_.lower_bound({bytes, 0});
    if (fit == gapsByLength_.end() || use_.allocated + bytes > limit) return nullptr;
    const auto [length, start] = *fit;
    if (!commit(start, start + bytes)) return nullptr;
    removeGap(start);
    if (length > bytes) addGap(start + bytes, length - bytes);
    blocks_[start] = bytes;
    use_.allocated += bytes;
    use_.peak = std::max(use_.peak, use_.allocated);
    return base_ + start;
}

bool Arena::release(void* block) {
    std::uint64_t start =
        reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(base_);
    if (start >= capacity_) return false;
    const std::scoped_lock lock(mutex_);
    std::uint64_t length = blocks_.extract(start).mapped();
    use_.allocated -= length;
    if (const auto next = gaps_.find(start + length); next != gaps_.end()) {
        length += next->second;
        removeGap(next->first);
    }
    const auto after = gaps_.lower_bound(start);
    if (const auto previous = after != gaps_.begin() ? std::prev(after) : gaps_.end();
        previous != gaps_.end() && previous->first + previous->second == start) {
        start = previous->first;
        length += previous->second;
        removeGap(start);
    }
    addGap(start, length);
    return true;
}

void Arena::trim() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [start, length] : gaps_) {
        for (auto page = roundedUp(start, kPage) / kPage; page < (start + length) / kPage; ++page) {
            if (!isCommitted_[page]) continue;
            os::decommitMemory(base_ + page * kPage, kPage);
            isCommitted_[page] = false;
            use_.reserved -= kPage;
        }
    }
}

Arena::Use Arena::use() const {
    const std::scoped_lock lock(mutex_);
    return use_;
}

void Arena::resetPeak() {
    const std::scoped_lock lock(mutex_);
    use_.peak = use_.allocated;
}

void Arena::addGap(std::uint64_t start, std::uint64_t bytes) {
    gaps_[start] = bytes;
    gapsByLength_.insert({bytes, start});
}

void Arena::removeGap(std::uint64_t start) {
    gapsByLength_.erase({gaps_.extract(start).mapped(), start});
}

bool Arena::commit(std::uint64_t start, std::uint64_t end) {
    for (std::uint64_t page = start / kPage; page * kPage < end; ++page) {
        if (isCommitted_[page]) continue;
        if (!os::commitMemory(base_ + page * kPage, kPage)) return false;
        isCommitted_[page] = true;
        use_.reserved += kPage;
    }
    return true;
}

}  // namespace sharpbox
