#include "core/run/metric_log.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <optional>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/run/run_folder.h"

namespace sharpbox {
namespace {

constexpr std::array<std::string_view, 6> kKindNames = {"train", "validation", "checkpoint",
                                                        "best",  "resume",     "non_finite"};

std::optional<MetricRecord> parseRecord(const std::string& line) {
    Json json = Json::parse(line, nullptr, false);
    if (!json.is_object() || !json["step"].is_number_integer() || !json["time"].is_number() ||
        !json["kind"].is_string()) {
        return std::nullopt;
    }
    const auto kind = std::ranges::find(kKindNames, json["kind"].get<std::string>());
    if (kind == kKindNames.end()) return std::nullopt;
    MetricRecord record{static_cast<MetricRecord::Kind>(kind - kKindNames.begin()), json["step"],
                        json["time"]};
    for (const auto& [name, value] : json.items()) {
        if (value.is_number() && name != "step" && name != "time") {
            record.values.emplace_back(name, value);
        }
    }
    return record;
}

}  // namespace

std::string readingName(std::string_view name, int rank) {
    return std::string(name) + (rank > 0 ? "/" + std::to_string(rank) : "");
}

bool isReading(std::string_view name) {
    name = name.substr(0, name.find('/'));
    return name.ends_with("_bytes") || name.ends_with("_percent") || name == kTemperatureName;
}

void appendMetric(const fs::path& runFolder, const MetricRecord& record) {
    Json json = {{"step", record.step},
                 {"time", std::round(record.seconds * 1000) / 1000},
                 {"kind", kKindNames[static_cast<size_t>(record.kind)]}};
    for (const auto& [name, value] : record.values) json[name] = value;
    appendToFile(runFolder / kMetricsName, jsonText(json));
}

void finishLastMetricLine(const fs::path& runFolder) {
    std::ifstream stream(runFolder / kMetricsName, std::ios::binary);
    if (stream.seekg(-1, std::ios::end) && stream.get() != '\n') {
        appendToFile(runFolder / kMetricsName, "\n");
    }
}

MetricReader::MetricReader(const fs::path& runFolder) : file_(runFolder / kMetricsName) {}

std::vector<MetricRecord> MetricReader::readNew() {
    std::vector<MetricRecord> records;
    std::ifstream stream(file_, std::ios::binary);
    stream.seekg(offset_);
    // A line without its end is still being written.
    for (std::string line; std::getline(stream, line) && !stream.eof();) {
        offset_ += std::ssize(line) + 1;
        if (auto record = parseRecord(line)) records.push_back(std::move(*record));
    }
    return records;
}

}  // namespace sharpbox
