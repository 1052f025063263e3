#pragma once

#include <string>
#include <string_view>

#include "core/config/options.h"

// Checks of the settings that name files and folders. Each adds to `problems`.
namespace sharpbox {

/// An option that is not set passes.
void checkFolderExists(const Options& options, const std::string& key, Problems& problems);
void checkFileExists(const Options& options, const std::string& key, Problems& problems);

/// Warns if there is both a validation set and a held-out share, or neither. `setKey` names the
/// set.
void checkValidationSource(const Options& options, bool hasSet, std::string_view setKey,
                           Problems& problems);

}  // namespace sharpbox
