#include "core/det/tuning/mapped_set.h"

#include <algorithm>
#include <format>
#include <fstream>
#include <random>

#include "core/base/files.h"

namespace sharpbox::det {
namespace {

/// A process that was killed leaves its maps behind, and its lock free.
void removeAbandoned(const fs::path& home) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(home, ignored)) {
        const bool isNew = entry.last_write_time(ignored) >
                           fs::file_time_type::clock::now() - std::chrono::minutes(1);
        if (isNew || !isFile(entry.path() / "lock")) continue;
        const bool isInUse = os::FileLock(entry.path() / "lock").heldByOther();
        if (!isInUse) fs::remove_all(entry.path(), ignored);
    }
}

}  // namespace

std::uint64_t MappedSet::usualBudget() {
    return std::min(os::totalMemoryBytes() / 4, std::uint64_t{2} << 30U);
}

MappedSet::MappedSet(Images images, std::uint64_t budgetBytes)
    : images_(std::move(images)), entries_(images_.size()), freeBytes_(budgetBytes) {}

MappedSet::~MappedSet() {
    folderLock_.reset();
    std::error_code ignored;
    if (!folder_.empty()) fs::remove_all(folder_, ignored);
}

size_t MappedSet::mappedCount() const {
    const std::scoped_lock lock(mutex_);
    return mappedCount_;
}

bool MappedSet::isMapped(size_t index) const {
    const std::scoped_lock lock(mutex_);
    return !entries_[index].mapSize.empty();
}

const fs::path& MappedSet::spillFolder() {
    if (folder_.empty()) {
        // Not the temporary folder, which on Linux may itself be in memory.
        const fs::path home = cacheHome() / "maps";
        removeAbandoned(home);
        const fs::path folder = unusedPath(home / std::format("{:x}", std::random_device()()));
        createFolder(folder);
        folderLock_ = std::make_unique<os::FileLock>(folder / "lock");
        folder_ = folder;
    }
    return folder_;
}

void MappedSet::put(size_t index, const ImageMap& map) {
    CV_Assert(map.map.type() == CV_16U && map.map.isContinuous());
    Entry entry{map, map.map.size()};
    if (const size_t bytes = map.map.total() * map.map.elemSize(); bytes <= freeBytes_) {
        freeBytes_ -= bytes;
    } else {
        entry.file = spillFolder() / std::to_string(index);
        appendToFile(entry.file, {map.map.ptr<char>(), bytes});
        entry.held.map.release();
    }
    const std::scoped_lock lock(mutex_);
    entries_[index] = std::move(entry);
    ++mappedCount_;
}

ImageMap MappedSet::get(size_t index) const {
    Entry entry = [&] {
        const std::scoped_lock lock(mutex_);
        return entries_[index];
    }();
    if (entry.file.empty()) return entry.held;
    cv::Mat& map = entry.held.map;
    map.create(entry.mapSize, CV_16U);
    if (!std::ifstream(entry.file, std::ios::binary)
             .read(map.ptr<char>(), static_cast<std::streamsize>(map.total() * map.elemSize()))) {
        throw Error(msg("A cached map was removed while it was in use."), {entry.file},
                    msg("Open the model again."));
    }
    return entry.held;
}

}  // namespace sharpbox::det
