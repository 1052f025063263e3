// cmd\sharpbox.exe, which runs bin\sharpbox.exe. Only cmd goes on the PATH: there, bin would offer
// our CUDA, OpenMP and Qt libraries to every other program, the user's Python included.

#include <cstdio>
#include <filesystem>
#include <string>

#include <windows.h>

namespace {

/// The child hears every event too, and must have the time to save.
BOOL WINAPI onConsoleEvent(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

/// Whoever kills this process means to end the training too.
void endChildrenWithThisProcess() {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    constexpr DWORD kAfterOtherPrograms = 0x100;
    SetProcessShutdownParameters(kAfterOtherPrograms, 0);
}

}  // namespace

int wmain() {
    std::wstring self(32768, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size())));
    const auto program =
        std::filesystem::path(self).parent_path().parent_path() / L"bin" / L"sharpbox.exe";

    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
    endChildrenWithThisProcess();
    STARTUPINFOW startup{};
    GetStartupInfoW(&startup);
    PROCESS_INFORMATION child{};
    std::wstring commandLine = GetCommandLineW();
    if (CreateProcessW(program.c_str(), commandLine.data(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &startup, &child) == 0) {
        std::fprintf(stderr,
                     "error: bin\\sharpbox.exe could not be started (Windows error %lu).\n"
                     "  fix: Install Sharpbox again.\n",
                     GetLastError());
        return 1;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
