#include "core/run/path_checks.h"

namespace sharpbox {

void checkFolderExists(const Options& options, const std::string& key, Problems& problems) {
    if (!options.isSet(key) || isFolder(options.path(key))) return;
    problems.push_back(
        options.error(key, msg("There is no folder %1.", options.path(key)),
                      msg("Correct the path. A relative one starts at the project root.")));
}

void checkFileExists(const Options& options, const std::string& key, Problems& problems) {
    if (!options.isSet(key) || isFile(options.path(key))) return;
    problems.push_back(
        options.error(key, msg("There is no file %1.", options.path(key)),
                      msg("Correct the path. A relative one starts at the project root.")));
}

std::string safeFileName(std::string_view name) {
    std::string safe(name);
    for (char& letter : safe) {
        if (static_cast<unsigned char>(letter) < ' ' ||
            std::string_view("<>:\"/\\|?*").find(letter) != std::string_view::npos) {
            letter = '_';
        }
    }
    // Windows drops these at the end, and "." and ".." name other folders.
    if (safe.ends_with('.') || safe.ends_with(' ')) safe.back() = '_';
    return safe;
}

}  // namespace sharpbox
