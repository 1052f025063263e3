#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

namespace sharpbox {

/// Random numbers that are a pure function of their keys, such as {seed, epoch, index}. The
/// standard distributions differ between compilers, so these are our own, over SplitMix64.
class RandomStream {
public:
    RandomStream(std::initializer_list<std::uint64_t> keys);

    /// A key for a name, so that streams for different purposes never coincide.
    static std::uint64_t key(std::string_view name);

    std::uint64_t next();
    /// From 0 to bound - 1.
    std::uint64_t below(std::uint64_t bound) { return next() % bound; }
    /// From low to high, both included.
    int integer(int low, int high);
    /// From low up to, but not including, high.
    double uniform(double low = 0, double high = 1);
    bool chance(double probability) { return uniform() < probability; }

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::uint64_t state_ = 0;
};

/// The item at `position` in a shuffle of 0 to size - 1 that `key` chooses. It needs no table, so
/// any thread can ask about any epoch.
std::uint64_t shuffledIndex(std::uint64_t position, std::uint64_t size, std::uint64_t key);

}  // namespace sharpbox
