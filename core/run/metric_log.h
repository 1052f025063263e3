#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/paths.h"

namespace sharpbox {

using NamedValues = std::vector<std::pair<std::string, double>>;

// The values of a training record that are not losses.
inline constexpr std::string_view kRateName = "lr";
inline constexpr std::string_view kRamName = "ram_bytes";
inline constexpr std::string_view kVramAllocatedName = "vram_allocated_bytes";
inline constexpr std::string_view kVramReservedName = "vram_reserved_bytes";
inline constexpr std::string_view kVramTotalName = "vram_total_bytes";
inline constexpr std::string_view kBusyName = "gpu_busy_percent";
inline constexpr std::string_view kTemperatureName = "gpu_celsius";
inline constexpr std::string_view kDataWaitName = "data_wait_percent";

/// `name` for the first replica, and "name/1" for the second.
std::string readingName(std::string_view name, int rank);
/// Whether a training record's value is one of the machine's, of any replica.
bool isReading(std::string_view name);

/// A line of metrics.jsonl.
struct MetricRecord {
    enum class Kind : std::uint8_t { Train, Validation, Checkpoint, Best, Resume, NonFinite };

    Kind kind = Kind::Train;
    std::int64_t step = 0;
    double seconds = 0;
    NamedValues values;
};

void appendMetric(const fs::path& runFolder, const MetricRecord& record);

/// Ends a line that a crash cut short, so that the next record is not joined to it.
void finishLastMetricLine(const fs::path& runFolder);

/// Follows metrics.jsonl as it grows. Lines that cannot be read are passed over.
class MetricReader {
public:
    explicit MetricReader(const fs::path& runFolder);

    /// The records that were added since the last call.
    std::vector<MetricRecord> readNew();

private:
    fs::path file_;
    std::streamoff offset_ = 0;
};

}  // namespace sharpbox
