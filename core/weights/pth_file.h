#pragma once

#include <map>
#include <string>

#include "core/base/paths.h"
#include "core/weights/named_array.h"

namespace sharpbox {

/// What Sharpbox takes from a PyTorch file: its dictionaries of tensors, and its top-level texts.
struct PthFile {
    /// By the key that leads to them, such as "params_ema". Tensors at the top are under "", and
    /// the keys of deeper dictionaries are joined with "/".
    std::map<std::string, NamedArrays> groups;
    std::map<std::string, std::string> texts;
};

bool looksLikePth(std::string_view bytes);

/// Reads the zip format of PyTorch 1.6 and later, and the one before. It accepts only tensors and
/// plain values.
PthFile parsePth(std::string_view bytes, const fs::path& file);
PthFile readPth(const fs::path& file);

/// What `torch.load(weights_only=True)` opens. It is written atomically.
std::string pthBytes(const PthFile& contents);
void writePth(const fs::path& file, const PthFile& contents);

}  // namespace sharpbox
