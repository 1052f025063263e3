#pragma once

#include <string>
#include <string_view>

#include "core/config/options.h"

// Checks of the settings that name files and folders. Each adds to `problems`.
namespace sharpbox {

/// An option that is not set passes.
void checkFolderExists(const Options& options, const std::string& key, Problems& problems);
void checkFileExists(const Options& options, const std::string& key, Problems& problems);

/// `name` with "_" for each character that Windows or Linux forbids in a file name.
std::string safeFileName(std::string_view name);

}  // namespace sharpbox
