#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string>
#include <system_error>

/// The one home of calls into the operating system: os_posix.cpp and os_windows.cpp.
namespace sharpbox::os {

std::filesystem::path homeFolder();
std::filesystem::path cacheFolder();
/// In UTF-8. Empty if it is not set.
std::string environmentVariable(const std::string& name);
std::tm localTime(std::time_t time);
bool standardErrorIsTerminal();

std::uint64_t processMemoryBytes();
std::uint64_t peakMemoryBytes();
std::uint64_t totalMemoryBytes();

/// Asks the C library to keep freed memory for reuse. A training step frees and allocates the same
/// large blocks again and again, and fresh pages are slow.
void keepFreedMemory();

/// Flushes `source` to the disk and renames it over `target`.
std::error_code replaceFile(const std::filesystem::path& source,
                            const std::filesystem::path& target);

/// From now on, the first Ctrl+C or termination request sets interrupted() instead of ending the
/// process. A second one ends it.
void catchInterrupts();
bool interrupted();

/// An exclusive lock that the system releases when the process ends, however it ends.
class FileLock {
public:
    /// Creates `file` if needed. Does not wait.
    explicit FileLock(const std::filesystem::path& file);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False also where locks do not work, as on some network drives.
    bool heldByOther() const { return heldByOther_; }

private:
    std::intptr_t handle_ = -1;
    bool heldByOther_ = false;
};

}  // namespace sharpbox::os
