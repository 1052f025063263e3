#include "core/base/random.h"

#include <algorithm>
#include <bit>

namespace sharpbox {

RandomStream::RandomStream(std::initializer_list<std::uint64_t> keys) {
    for (const std::uint64_t key : keys) state_ = next() ^ key;
    state_ = next();
}

std::uint64_t RandomStream::key(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
    for (const char letter : name)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

std::uint64_t RandomStream::next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31U);
}

int RandomStream::integer(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::uint64_t>(high - low) + 1));
}

double RandomStream::uniform(double low, double high) {
    return low + ((high - low) * static_cast<double>(next() >> 11U) * 0x1p-53);
}

std::uint64_t shuffledIndex(std::uint64_t position, std::uint64_t size, std::uint64_t key) {
    // A Feistel network permutes a power of four. Values past the end go through it again.
    const unsigned halfBits = std::max(2U, (static_cast<unsigned>(std::bit_width(size)) + 1) / 2);
    const std::uint64_t mask = (std::uint64_t{1} << halfBits) - 1;
    std::uint64_t value = position;
    do {
        for (std::uint64_t round = 0; round < 8; ++round) {
            const std::uint64_t low = value & mask;
            const std::uint64_t mixed = RandomStream({key, round, low}).next();
            value = low << halfBits | (((value >> halfBits) ^ mixed) & mask);
        }
    } while (value >= size);
    return value;
}

}  // namespace sharpbox
