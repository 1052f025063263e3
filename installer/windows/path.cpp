// sharpbox-path add|remove FOLDER edits the user's PATH for the installer. NSIS's strings end at
// 1024 letters, and would cut a longer PATH short.

#include <cwchar>
#include <optional>
#include <string>
#include <string_view>

#include <windows.h>

namespace {

constexpr const wchar_t* kKey = L"Environment";
constexpr const wchar_t* kName = L"Path";

/// With its %VARIABLES% as they were typed.
std::optional<std::wstring> readPath() {
    constexpr DWORD kFlags = RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND;
    DWORD bytes = 0;
    LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, kKey, kName, kFlags, nullptr, nullptr, &bytes);
    if (status == ERROR_FILE_NOT_FOUND) return L"";
    std::wstring path(bytes / sizeof(wchar_t) + 1, L'\0');
    status = RegGetValueW(HKEY_CURRENT_USER, kKey, kName, kFlags, nullptr, path.data(), &bytes);
    if (status != ERROR_SUCCESS) return std::nullopt;
    path.resize(std::wcslen(path.c_str()));
    return path;
}

std::wstring without(const std::wstring& path, const wchar_t* folder) {
    std::wstring kept;
    for (size_t start = 0; start <= path.size();) {
        const std::wstring entry = path.substr(start, path.find(L';', start) - start);
        if (_wcsicmp(entry.c_str(), folder) != 0) kept += entry + L';';
        start += entry.size() + 1;
    }
    if (!kept.empty()) kept.pop_back();
    return kept;
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
    const std::wstring_view verb = count == 3 ? arguments[1] : L"";
    if (verb != L"add" && verb != L"remove") return 2;
    const std::optional<std::wstring> before = readPath();
    if (!before) return 1;

    std::wstring after = without(*before, arguments[2]);
    if (verb == L"add") after.append(after.empty() ? L"" : L";").append(arguments[2]);
    if (after == *before) return 0;
    const auto bytes = static_cast<DWORD>((after.size() + 1) * sizeof(wchar_t));
    if (RegSetKeyValueW(HKEY_CURRENT_USER, kKey, kName, REG_EXPAND_SZ, after.c_str(), bytes) !=
        ERROR_SUCCESS)
        return 1;
    // So that new terminals see it without a new login.
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, reinterpret_cast<LPARAM>(kKey),
                        SMTO_ABORTIFHUNG, 2000, nullptr);
    return 0;
}
