#include "core/base/encoding.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include <iconv.h>

#include "core/base/error.h"

namespace sharpbox {
namespace {

struct Codec {
    Encoding encoding;
    const char* name;
    std::string_view mark;
};

// In the order in which they are tried.
constexpr Codec kCodecs[] = {
    {Encoding::Utf8WithMark, "UTF-8", "\xEF\xBB\xBF"},
    {Encoding::Utf16Little, "UTF-16LE", "\xFF\xFE"},
    {Encoding::Utf16Big, "UTF-16BE", "\xFE\xFF"},
    {Encoding::Utf8, "UTF-8", ""},
    {Encoding::Gb18030, "GB18030", ""},
    {Encoding::Windows1252, "CP1252", ""},
};

std::optional<std::string> convert(std::string_view bytes, const char* from, const char* to) {
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open(to, from), iconv_close);
    // iconv only reads its input, whatever its signature says.
    char* in = const_cast<char*>(bytes.data());
    size_t inLeft = bytes.size();
    std::string output;
    output.reserve(bytes.size());
    std::array<char, 4096> block{};
    while (inLeft > 0) {
        char* out = block.data();
        size_t outLeft = block.size();
        const size_t lossy = iconv(converter.get(), &in, &inLeft, &out, &outLeft);
        // It also stops when the block is full. Only a stop with nothing written is a bad byte.
        if (outLeft == block.size() || (lossy != 0 && lossy != SIZE_MAX)) return std::nullopt;
        output.append(block.data(), out);
    }
    return output;
}

DecodedText withPlainLineEnds(std::string_view utf8, Encoding encoding) {
    DecodedText text{.encoding = encoding, .usedCrLf = utf8.find("\r\n") != std::string::npos};
    text.utf8.reserve(utf8.size());
    for (size_t i = 0; i < utf8.size(); ++i) {
        if (utf8[i] != '\r') {
            text.utf8 += utf8[i];
        } else if (i + 1 == utf8.size() || (utf8[i + 1] != '\n' && utf8[i + 1] != '\r')) {
            text.utf8 += '\n';
        }
    }
    return text;
}

/// A few Chinese characters in GBK, such as those for "picture", can also be valid UTF-8. They
/// would then be phonetic signs and lone accents, which no config or label file is made of.
bool isGbkThatPassesForUtf8(std::string_view bytes) {
    bool hasOddLetter = false;
    for (size_t i = 0; i < bytes.size(); ++i) {
        const auto lead = static_cast<unsigned char>(bytes[i]);
        if (lead < 0x80) continue;
        ++i;
        if (lead >= 0xE0 || i == bytes.size() || static_cast<unsigned char>(bytes[i]) < 0xA1)
            return false;
        hasOddLetter = hasOddLetter || (lead >= 0xC6 && lead <= 0xCD);
    }
    return hasOddLetter;
}

}  // namespace

DecodedText decodeText(std::string_view bytes, const fs::path& file) {
    // Without a mark, UTF-16 shows by the zero byte beside its first ASCII letter.
    std::string marked(bytes);
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        marked.insert(0, bytes[1] == '\0' ? "\xFF\xFE" : "\xFE\xFF");
    }
    for (const Codec& codec : kCodecs) {
        if (!marked.starts_with(codec.mark)) continue;
        if (codec.encoding == Encoding::Utf8 && isGbkThatPassesForUtf8(marked)) continue;
        const auto utf8 =
            convert(std::string_view(marked).substr(codec.mark.size()), codec.name, "UTF-8");
        if (utf8 && utf8->find('\0') == std::string::npos) {
            return withPlainLineEnds(*utf8, codec.encoding);
        }
        if (!codec.mark.empty()) break;
    }
    throw Error(msg("This is not a text file, or it is damaged."), {file},
                msg("Choose a text file saved as UTF-8, UTF-16 or GBK."));
}

std::string encodeText(const DecodedText& text) {
    std::string utf8;
    for (const char letter : text.utf8) {
        if (letter == '\n' && text.usedCrLf) utf8 += '\r';
        utf8 += letter;
    }
    for (const Codec& codec : kCodecs) {
        if (codec.encoding != text.encoding) continue;
        if (const auto bytes = convert(utf8, "UTF-8", codec.name)) {
            return std::string(codec.mark) + *bytes;
        }
    }
    return utf8;
}

bool isValidUtf8(std::string_view bytes) {
    return convert(bytes, "UTF-8", "UTF-16LE").has_value();
}

}  // namespace sharpbox
