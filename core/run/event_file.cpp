#include "core/run/event_file.h"

#include <array>
#include <bit>
#include <chrono>
#include <format>

namespace sharpbox {
namespace {

template <typename Number>
std::string littleEndian(Number value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    return {bytes.begin(), bytes.end()};
}

std::string varint(std::uint64_t value) {
    std::string bytes;
    for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
    return bytes + static_cast<char>(value);
}

enum WireType : std::uint8_t { Varint = 0, EightBytes = 1, Delimited = 2, FourBytes = 5 };

std::string field(unsigned number, WireType type, const std::string& bytes) {
    return varint(number << 3U | type) + (type == Delimited ? varint(bytes.size()) : "") + bytes;
}

/// CRC-32C, rotated and offset as the format asks.
std::string maskedChecksum(const std::string& bytes) {
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) {
        sum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) sum = sum >> 1U ^ (sum & 1U) * 0x82F63B78U;
    }
    return littleEndian<std::uint32_t>(std::rotr(~sum, 15) + 0xA282EAD8U);
}

double secondsSince1970() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

std::string recordOf(std::int64_t step, const std::string& content) {
    const std::string event = field(1, EightBytes, littleEndian(secondsSince1970())) +
                              field(2, Varint, varint(step)) + content;
    const std::string length = littleEndian<std::uint64_t>(event.size());
    return length + maskedChecksum(length) + event + maskedChecksum(event);
}

std::string tagOf(const std::string& name, MetricRecord::Kind kind,
                  const std::string& validationName) {
    if (kind == MetricRecord::Kind::Validation) {
        const bool namesItsSet = name.find('/') != std::string::npos || validationName.empty();
        return "metrics/" + (namesItsSet ? name : validationName + "/" + name);
    }
    if (isReading(name)) return "machine/" + name;
    return name.starts_with("l_") || name.starts_with("loss") ? "losses/" + name : name;
}

}  // namespace

fs::path newEventFile(const fs::path& folder) {
    // TensorBoard reads a folder's files in the order of their names.
    return folder / std::format("events.out.tfevents.{:.6f}.sharpbox", secondsSince1970());
}

std::string eventFileStart(std::int64_t step) {
    constexpr unsigned kFileVersion = 3;
    constexpr unsigned kSessionLog = 7;
    const std::string started = field(1, Varint, varint(1));
    return recordOf(0, field(kFileVersion, Delimited, "brain.Event:2")) +
           recordOf(step, field(kSessionLog, Delimited, started));
}

std::string eventOf(const MetricRecord& record, const std::string& validationName) {
    constexpr unsigned kSummary = 5;
    std::string summary;
    for (const auto& [name, value] : record.values) {
        summary += field(1, Delimited,
                         field(1, Delimited, tagOf(name, record.kind, validationName)) +
                             field(2, FourBytes, littleEndian(static_cast<float>(value))));
    }
    return recordOf(record.step, field(kSummary, Delimited, summary));
}

}  // namespace sharpbox
