#include "core/config/yaml_paths.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "core/base/text.h"

namespace sharpbox {
namespace {

constexpr auto kNone = std::string_view::npos;

/// Whether what follows a backslash is an escape that a program would write into a path.
bool isDeliberateEscape(std::string_view after) {
    if (after.empty() || std::string_view("\\\"/ ").find(after[0]) != kNone) return true;
    const size_t digits = after[0] == 'x' ? 2 : after[0] == 'u' ? 4 : 8;
    return std::string_view("xuU").find(after[0]) != kNone && after.size() > digits &&
           after.substr(1, digits).find_first_not_of("0123456789abcdefABCDEF") == kNone;
}

/// The length of a text that begins `rest`, up to its closing quote, if its backslashes are its
/// own.
std::optional<size_t> lengthIfLiteral(std::string_view rest) {
    const size_t length = rest.find('"');
    // A delimiter such as "\t" means what it says.
    if (length == kNone || (length <= 2 && rest.starts_with('\\'))) return std::nullopt;
    for (size_t at = rest.find('\\'); at < length; at = rest.find('\\', at + 2)) {
        const bool endsFolder = at + 1 == length && rest.find('"', length + 1) == kNone;
        if (endsFolder || !isDeliberateEscape(rest.substr(at + 1))) return length;
    }
    return std::nullopt;
}

/// Just past the quote that closes the one at `start`.
size_t endOfQuoted(const std::string& line, size_t start) {
    for (size_t at = start + 1; at < line.size(); ++at) {
        if (line[at] == line[start]) return at + 1;
        if (line[at] == '\\' && line[start] == '"') ++at;
    }
    return line.size();
}

/// Calls `edit` with the place of each double quote that opens a text. It may change what follows.
void forEachQuoted(const std::string& line, const std::function<void(size_t)>& edit) {
    char before = ':';
    for (size_t at = 0; at < line.size();) {
        const char letter = line[at];
        if (letter == '#' && (at == 0 || line[at - 1] == ' ')) break;
        const bool opens =
            (letter == '"' || letter == '\'') && std::string_view(":-[{,'").find(before) != kNone;
        if (letter != ' ') before = letter;
        if (!opens) {
            ++at;
            continue;
        }
        if (letter == '"') edit(at);
        at = endOfQuoted(line, at);
    }
}

bool rewrite(std::string& line) {
    bool isChanged = false;
    forEachQuoted(line, [&](size_t quote) {
        const auto length = lengthIfLiteral(std::string_view(line).substr(quote + 1));
        if (!length) return;
        line.replace(quote + 1, *length,
                     join(split(line.substr(quote + 1, *length), '\\'), "\\\\"));
        isChanged = true;
    });
    return isChanged;
}

}  // namespace

std::string withLiteralPaths(const std::string& yaml, const std::filesystem::path& file,
                             Problems* warnings) {
    std::vector<std::string> lines = split(yaml, '\n');
    for (int i = 0; i < std::ssize(lines); ++i) {
        // No path is longer, and the limit keeps a crafted line from taking long.
        if (lines[i].size() > 32'768 || lines[i].find('\\') == kNone || !rewrite(lines[i]) ||
            warnings == nullptr)
            continue;
        warnings->push_back({Severity::Warning,
                             msg("The backslashes were read as parts of a path. BasicSR and "
                                 "PaddleOCR would take them for escapes."),
                             {file, i + 1},
                             msg("Put the path in single quotes, or use forward slashes.")});
    }
    return join(lines, "\n");
}

std::string withNumberedEscapes(const std::string& yaml) {
    std::vector<std::string> lines = split(yaml, '\n');
    for (std::string& line : lines) {
        forEachQuoted(line, [&](size_t quote) {
            for (size_t at = quote + 1; at + 1 < line.size() && line[at] != '"'; ++at) {
                if (line[at] != '\\') continue;
                if (const size_t kind = std::string_view("btnfr").find(line[++at]); kind != kNone)
                    line.replace(at, 1, {'x', '0', "89ACD"[kind]});
            }
        });
    }
    return join(lines, "\n");
}

}  // namespace sharpbox
