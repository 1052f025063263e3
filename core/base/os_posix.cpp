#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <tuple>

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/os.h"

namespace sharpbox::os {
namespace {

std::error_code syncToDisk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return {errno, std::generic_category()};
    // EINVAL: this file system has no such call.
    const int error = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
    close(descriptor);
    return {error, std::generic_category()};
}

std::uint64_t pageBytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

std::filesystem::path cacheFolder() {
    const std::string chosen = environmentVariable("XDG_CACHE_HOME");
    return chosen.empty() ? homeFolder() / ".cache" : std::filesystem::path(chosen);
}

std::string environmentVariable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? value : "";
}

bool hasEnvironmentVariable(const std::string& name) {
    return std::getenv(name.c_str()) != nullptr;
}

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::tm localTime(std::time_t time) {
    std::tm parts{};
    localtime_r(&time, &parts);
    return parts;
}

bool standardErrorIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::uint64_t processMemoryBytes() {
    std::uint64_t virtualPages = 0;
    std::uint64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> virtualPages >> residentPages;
    return residentPages * pageBytes();
}

std::uint64_t peakMemoryBytes() {
    // getrusage() would count the peak of whichever program started this one.
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    std::uint64_t kilobytes = 0;
    status >> kilobytes;
    return kilobytes * 1024;
}

std::uint64_t totalMemoryBytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * pageBytes();
}

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc allows.
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

void giveWayToWindow() {
    // On Linux each thread has a niceness of its own.
    std::ignore = nice(10);
}

std::error_code replaceFile(const std::filesystem::path& source,
                            const std::filesystem::path& target) {
    std::error_code error = syncToDisk(source);
    if (!error) std::filesystem::rename(source, target, error);
    // The file is whole either way; this only makes its new name survive a power cut.
    if (!error) std::ignore = syncToDisk(std::filesystem::absolute(target).parent_path());
    return error;
}

bool isDiskFull(const std::error_code& error) {
    return error.value() == ENOSPC || error.value() == EDQUOT;
}

bool isFileHeld(const std::error_code& error) {
    // As on a Windows share.
    return error.value() == EBUSY;
}

void useUtf8InConsole() {
    // The terminal decides.
}

void StayAwake::request(bool /*awake*/) {
    // Linux has no such call: its desktops each have their own service.
}

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)),
      heldByOther_(handle_ >= 0 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 &&
                   errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace sharpbox::os
