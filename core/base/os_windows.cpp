#include <cstdio>
#include <cstdlib>

// clang-format off: psapi.h needs windows.h first.
#include <windows.h>
#include <io.h>
#include <psapi.h>
// clang-format on

#include "core/base/os.h"

namespace sharpbox::os {
namespace {

std::error_code lastError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace

std::filesystem::path homeFolder() {
    const wchar_t* home = _wgetenv(L"USERPROFILE");
    return home != nullptr ? home : L"C:\\";
}

std::filesystem::path cacheFolder() {
    const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
    return local != nullptr ? local : homeFolder() / L"AppData" / L"Local";
}

std::string environmentVariable(const std::string& name) {
    const wchar_t* value = _wgetenv(std::wstring(name.begin(), name.end()).c_str());
    const std::u8string text = std::filesystem::path(value != nullptr ? value : L"").u8string();
    return {text.begin(), text.end()};
}

bool hasEnvironmentVariable(const std::string& name) {
    return _wgetenv(std::wstring(name.begin(), name.end()).c_str()) != nullptr;
}

std::string hostName() {
    return environmentVariable("COMPUTERNAME");
}

std::tm localTime(std::time_t time) {
    std::tm parts{};
    localtime_s(&parts, &time);
    return parts;
}

bool standardErrorIsTerminal() {
    return _isatty(_fileno(stderr)) != 0;
}

std::uint64_t processMemoryBytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return counters.WorkingSetSize;
}

std::uint64_t peakMemoryBytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

std::uint64_t totalMemoryBytes() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof(status);
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

void keepFreedMemory() {
    // The Windows heap has no such setting.
}

void giveWayToWindow() {
    // Windows itself raises a window's thread when a message wakes it.
}

std::error_code replaceFile(const std::filesystem::path& source,
                            const std::filesystem::path& target) {
    HANDLE handle = CreateFileW(source.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle != INVALID_HANDLE_VALUE) {
        FlushFileBuffers(handle);
        CloseHandle(handle);
    }
    // Virus scanners and sync clients hold fresh files for a moment.
    for (DWORD waitMs = 10;; waitMs *= 2) {
        if (MoveFileExW(source.c_str(), target.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
            return {};
        }
        const std::error_code error = lastError();
        if (!isFileHeld(error) || waitMs > 3000) return error;
        Sleep(waitMs);
    }
}

bool isDiskFull(const std::error_code& error) {
    return error == std::errc::no_space_on_device ||
           (error.category() == std::system_category() &&
            (error.value() == ERROR_DISK_FULL || error.value() == ERROR_HANDLE_DISK_FULL ||
             error.value() == ERROR_DISK_QUOTA_EXCEEDED));
}

bool isFileHeld(const std::error_code& error) {
    return error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
}

void useUtf8InConsole() {
    // The console outlives this program, and the next one expects it as it was.
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(before); });
}

void StayAwake::request(bool awake) {
    SetThreadExecutionState(awake ? ES_CONTINUOUS | ES_SYSTEM_REQUIRED : ES_CONTINUOUS);
}

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(reinterpret_cast<std::intptr_t>(CreateFileW(
          file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr))),
      heldByOther_(handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION) {}

FileLock::~FileLock() {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a HANDLE is a number, and never dereferenced.
    if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace sharpbox::os
