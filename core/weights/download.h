#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/paths.h"

namespace sharpbox {

/// Whether `source` begins with http://, https:// or hf://.
bool isAddress(std::string_view source);

/// The URL of `source`. hf://OWNER/NAME/FILE is on Hugging Face, or on the mirror in HF_ENDPOINT.
std::string urlOf(const std::string& source);

/// Where `source` is kept, whether it is there yet or not.
fs::path cachedPathOf(const std::string& source);

struct DownloadHooks {
    /// Throws if the bytes are not what was wanted, such as a proxy's login page.
    std::function<void(std::string_view bytes)> verify;
    /// `total` is 0 if it is not known. Returning false cancels.
    std::function<bool(std::int64_t received, std::int64_t total)> progress;
};

/// Downloads `source` unless the cache has it, and returns its path there. Only a whole and
/// verified file ever enters the cache.
fs::path fetchIntoCache(const std::string& source, const DownloadHooks& hooks);

}  // namespace sharpbox
