#include "core/data/inspection.h"

#include <cstring>
#include <format>
#include <map>
#include <mutex>
#include <unordered_map>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/imaging/image_file.h"

namespace sharpbox {
namespace {

constexpr size_t kFewestWorthCaching = 200;
// Each thread holds a decoded image, and scans can be very large.
constexpr size_t kMostThreads = 8;

/// The file's name holds its format's version, so a change of these fields must raise it.
struct CacheRecord {
    std::uint64_t stamp = 0;  ///< 0 for a sample that was not read.
    Inspection inspection;
};

fs::path cacheFileOf(const DataSet& set) {
    std::string sources;
    for (const DataPart& part : set.parts) sources += toUtf8(part.source) + "\n";
    return cacheHome() / "checks" / std::format("{:016x}.v1", RandomStream::key(sources));
}

std::unordered_map<std::uint64_t, Inspection> loadCache(const fs::path& file) {
    std::unordered_map<std::uint64_t, Inspection> known;
    std::string bytes;
    try {
        bytes = readFile(file);
    } catch (const Error&) {
        return known;  // There is none yet, or another rank is replacing it.
    }
    for (size_t at = 0; at + sizeof(CacheRecord) <= bytes.size(); at += sizeof(CacheRecord)) {
        CacheRecord record;
        std::memcpy(static_cast<void*>(&record), bytes.data() + at, sizeof record);
        if (!record.inspection.size.empty()) known[record.stamp] = record.inspection;
    }
    return known;
}

/// Returns false on a full or read-only disk, which only makes the next check slower.
bool saveCache(const fs::path& file, const std::vector<CacheRecord>& records) {
    try {
        writeFileAtomically(file, {reinterpret_cast<const char*>(records.data()),
                                   records.size() * sizeof(CacheRecord)});
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::uint64_t stampOf(const DataSample& sample) {
    std::string facts;
    for (const std::string& name : {sample.image, sample.partner}) {
        std::error_code ignored;
        const fs::path file = fromUtf8(name);
        facts += std::format("{}\n{}\n{}\n", name, fs::file_size(file, ignored),
                             fs::last_write_time(file, ignored).time_since_epoch().count());
    }
    return RandomStream::key(facts);
}

Inspection inspect(const DataSample& sample) {
    // At full depth, since medical slices may differ only in their lower bits.
    const cv::Mat stored = readImage(fromUtf8(sample.image), PixelFormat::FullColour);
    const cv::Mat image = toBytes(stored);
    Inspection result{.size = image.size(), .pixels = pixelHash(stored), .look = lookHash(image)};
    if (sample.partner.empty()) return result;
    const cv::Mat partner = readImage(fromUtf8(sample.partner));
    result.partnerSize = partner.size();
    result.partnerPixels = pixelHash(partner);
    result.match = matchPair(image, partner);
    return result;
}

}  // namespace

std::vector<Inspection> inspectImages(DataSet& set, const Pulse& pulse) {
    const bool isCached = set.samples.size() >= kFewestWorthCaching;
    const fs::path cacheFile = cacheFileOf(set);
    const auto known = loadCache(isCached ? cacheFile : fs::path());
    std::vector<CacheRecord> records(set.samples.size());
    std::mutex mutex;
    std::map<int, Problem> failures;
    const auto work = [&](size_t i) {
        if (!set.samples[i].isUsable) return;
        const std::uint64_t stamp = stampOf(set.samples[i]);
        try {
            const auto found = known.find(stamp);
            records[i] = {stamp, found != known.end() ? found->second : inspect(set.samples[i])};
        } catch (const Error& error) {
            const std::scoped_lock lock(mutex);
            failures[static_cast<int>(i)] = error.problem();
        }
    };
    try {
        parallelFor(records.size(), work, pulse, kMostThreads);
    } catch (const Cancelled&) {
        for (const auto& [stamp, inspection] : known) records.push_back({stamp, inspection});
        if (isCached) saveCache(cacheFile, records);
        throw;
    }
    if (isCached) saveCache(cacheFile, records);

    for (auto& [sample, problem] : failures) {
        if (set.samples[sample].line > 0) {
            problem.what = msg("%1: %2", problem.where.file, problem.what);
            problem.where = set.locate(sample);
        }
        set.reject(Fault::Unreadable, sample, std::move(problem));
    }
    std::vector<Inspection> inspections(records.size());
    for (size_t i = 0; i < records.size(); ++i) {
        inspections[i] = records[i].inspection;
        set.samples[i].size = inspections[i].size;
    }
    return inspections;
}

}  // namespace sharpbox
