#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <windows.h>

#include "core/base/os.h"

namespace sharpbox::os {
namespace {

std::atomic<bool> interruptSeen = false;

/// Windows ends the process as soon as its notice is answered, so the answer is held back until the
/// program has saved and left by itself.
void interruptAndAwaitExit() {
    constexpr DWORD kLongestSaveMs = 120'000;
    interruptSeen = true;
    Sleep(kLongestSaveMs);
}

BOOL WINAPI onConsoleEvent(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return interruptSeen.exchange(true) ? FALSE : TRUE;
    interruptAndAwaitExit();
    return TRUE;
}

LRESULT CALLBACK onWindowMessage(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_QUERYENDSESSION) {
        // With a reason to show, Windows waits longer than its five seconds.
        const bool isChinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
        ShutdownBlockReasonCreate(window,
                                  isChinese ? L"Sharpbox 正在保存。" : L"Sharpbox is saving.");
        return TRUE;
    }
    if (message == WM_ENDSESSION) {
        if (first != 0) interruptAndAwaitExit();
        ShutdownBlockReasonDestroy(window);
        return 0;
    }
    // taskkill asks this way, as SIGTERM does.
    if (message == WM_CLOSE) {
        interruptSeen = true;
        return 0;
    }
    return DefWindowProcW(window, message, first, second);
}

/// A process that has loaded user32.dll hears of a shutdown only through a top-level window.
void listenForShutdown(std::promise<void> ready) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = onWindowMessage;
    kind.hInstance = GetModuleHandleW(nullptr);
    kind.lpszClassName = L"SharpboxShutdown";
    RegisterClassW(&kind);
    CreateWindowExW(0, kind.lpszClassName, L"Sharpbox", 0, 0, 0, 0, 0, nullptr, nullptr,
                    kind.hInstance, nullptr);
    ready.set_value();
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

void catchInterrupts() {
    static std::once_flag once;
    std::call_once(once, [] {
        SetConsoleCtrlHandler(onConsoleEvent, TRUE);
        std::promise<void> ready;
        const std::future<void> listens = ready.get_future();
        std::thread(listenForShutdown, std::move(ready)).detach();
        listens.wait();
    });
}

bool interrupted() {
    return interruptSeen;
}

}  // namespace sharpbox::os
