#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string>
#include <system_error>

/// The one home of calls into the operating system: os*_posix.cpp and os*_windows.cpp.
namespace sharpbox::os {

std::filesystem::path homeFolder();
std::filesystem::path cacheFolder();
/// In UTF-8. Empty if it is not set.
std::string environmentVariable(const std::string& name);
bool hasEnvironmentVariable(const std::string& name);
std::string hostName();
std::tm localTime(std::time_t time);
bool standardErrorIsTerminal();
/// Until the program ends.
void useUtf8InConsole();

std::uint64_t processMemoryBytes();
std::uint64_t peakMemoryBytes();
std::uint64_t totalMemoryBytes();

/// Asks the C library to keep freed memory for reuse. Making a sample frees and allocates the same
/// blocks again and again, and fresh pages are slow.
void keepFreedMemory();

/// From now on this thread, and those that it starts, give way to the window's.
void giveWayToWindow();

/// Flushes `source` to the disk and renames it over `target`.
std::error_code replaceFile(const std::filesystem::path& source,
                            const std::filesystem::path& target);

/// Or over its quota.
bool isDiskFull(const std::error_code& error);
/// Whether replaceFile() failed because another program has the file open.
bool isFileHeld(const std::error_code& error);

/// From now on, Ctrl+C, a request to terminate, a closed terminal or a shutdown sets interrupted()
/// instead of ending the process. A second Ctrl+C ends it.
void catchInterrupts();
bool interrupted();

/// Keeps Windows from sleeping while it lives. It must end on the thread that made it.
class StayAwake {
public:
    StayAwake() { request(true); }
    ~StayAwake() { request(false); }
    StayAwake(const StayAwake&) = delete;
    StayAwake& operator=(const StayAwake&) = delete;

private:
    static void request(bool awake);
};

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
