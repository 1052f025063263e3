#pragma once

#include <string>
#include <string_view>

#include "core/base/paths.h"

namespace sharpbox {

enum class Encoding : char { Utf8, Utf8WithMark, Utf16Little, Utf16Big, Gb18030, Windows1252 };

struct DecodedText {
    std::string utf8;  ///< With "\n" line ends and no byte-order mark.
    Encoding encoding = Encoding::Utf8;
    bool usedCrLf = false;
};

/// Decodes a text file as editors save them: UTF-8, UTF-16, GBK or Windows-1252, with any line
/// ends. Throws if it is not text. `file` is for the message.
DecodedText decodeText(std::string_view bytes, const fs::path& file);

/// The bytes of `text` in its own encoding and line ends, or in UTF-8 if that encoding cannot hold
/// it.
std::string encodeText(const DecodedText& text);

bool isValidUtf8(std::string_view bytes);

}  // namespace sharpbox
