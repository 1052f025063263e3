#include "core/config/document.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml_reader.h"
#include "core/config/yaml_writer.h"

namespace sharpbox {
namespace {

constexpr std::uintmax_t kMaxConfigBytes = 4U << 20U;

using Lines = std::vector<std::string>;

size_t indentOf(const std::string& line) {
    return line.find_first_not_of(' ');
}

bool isCode(const std::string& line) {
    return !trim(line).empty() && !trim(line).starts_with('#');
}

/// One past the last line that belongs to the key on line `first` (both from 0).
size_t blockEnd(const Lines& lines, size_t first) {
    const size_t indent = indentOf(lines[first]);
    size_t end = first + 1;
    for (size_t i = end; i < lines.size(); ++i) {
        if (!isCode(lines[i])) continue;
        // A list may stand level with its key.
        const bool isItem = indentOf(lines[i]) == indent && trim(lines[i]).starts_with("- ");
        if (indentOf(lines[i]) <= indent && !isItem) break;
        end = i + 1;
    }
    return end;
}

/// The comment at the end of a line, with the spaces before it.
std::string trailingComment(const std::string& line) {
    char quote = 0;
    for (size_t i = 1; i < line.size(); ++i) {
        const bool afterSpace = line[i - 1] == ' ' || line[i - 1] == '\t';
        if (quote != 0) {
            if (line[i] == quote) quote = 0;
        } else if ((line[i] == '"' || line[i] == '\'') && (afterSpace || line[i - 1] == '[')) {
            quote = line[i];
        } else if (line[i] == '#' && afterSpace) {
            return line.substr(line.find_last_not_of(" \t", i - 1) + 1);
        }
    }
    return {};
}

/// "name: value" in block style, for each entry of `map`.
Lines entryLines(const ConfigValue& map, size_t indent) {
    Lines lines = split(trim(toYaml(map)), '\n');
    for (std::string& line : lines) line.insert(0, indent, ' ');
    return lines;
}

void replaceLines(Lines& lines, size_t first, size_t end, const Lines& replacement) {
    const auto at = [&](size_t index) { return lines.begin() + static_cast<ptrdiff_t>(index); };
    lines.erase(at(first), at(end));
    lines.insert(at(first), replacement.begin(), replacement.end());
}

void rewriteEntry(Lines& lines, const ConfigValue::Entry& entry, const ConfigValue& value) {
    const auto first = static_cast<size_t>(entry.line - 1);
    ConfigValue map = ConfigValue::map();
    map.put({entry.name, value});
    Lines replacement = entryLines(map, indentOf(lines[first]));
    // An anchor stays, since the file may refer to it.
    const std::string old = lines[first];
    if (const size_t anchor = old.find(": &");
        anchor != std::string::npos && anchor == old.find(':')) {
        const size_t end = std::min(old.find(' ', anchor + 2), old.size());
        replacement[0].insert(replacement[0].find(':') + 1,
                              old.substr(anchor + 1, end - anchor - 1));
    }
    replacement[0] += trailingComment(old);
    replaceLines(lines, first, blockEnd(lines, first), replacement);
}

void appendEntry(Lines& lines, const ConfigValue& section, std::string_view key,
                 const ConfigValue& value) {
    const auto last = std::ranges::max(section.entries(), {}, &ConfigValue::Entry::line).line - 1;
    ConfigValue map;
    map.set(key, value);
    const size_t end = blockEnd(lines, last);
    replaceLines(lines, end, end, entryLines(map, indentOf(lines[last])));
}

/// Whether `item` is in the list `list`, and has its settings on lines of their own.
bool hasSettingsBelow(const ConfigValue::Entry* item, const ConfigValue::Entry& list) {
    return item != nullptr && list.value.isList() && !item->value.entries().empty() &&
           item->value.entries().front().line > item->line;
}

/// Returns false, having done nothing, unless `key` leads into an item that begins a line of its
/// own.
bool rewriteItem(Lines& lines, const ConfigValue& list, std::string_view key,
                 const ConfigValue& value) {
    const size_t dot = std::min(key.find('.'), key.size());
    const ConfigValue::Entry* item = list.isList() ? list.entry(key.substr(0, dot)) : nullptr;
    if (item == nullptr || !trim(lines[item->line - 1]).starts_with("- " + item->name + ":"))
        return false;
    ConfigValue changed = item->value;
    changed.set(key.substr(std::min(dot + 1, key.size())), value);
    // Without its dash, it is an entry like any other.
    const size_t dash = indentOf(lines[item->line - 1]);
    lines[item->line - 1][dash] = ' ';
    rewriteEntry(lines, *item, changed);
    lines[item->line - 1][dash] = '-';
    return true;
}

void setInLines(Lines& lines, const ConfigValue& section, std::string_view key,
                const ConfigValue& value) {
    const size_t dot = key.find('.');
    const std::string_view rest = dot == std::string_view::npos ? "" : key.substr(dot + 1);
    const ConfigValue::Entry* entry = section.entry(key.substr(0, dot));
    if (entry == nullptr) {
        if (!section.entries().empty()) appendEntry(lines, section, key, value);
    } else if (rest.find('.') != std::string_view::npos &&
               hasSettingsBelow(entry->value.entry(rest.substr(0, rest.find('.'))), *entry)) {
        // An item of a list of transforms.
        const std::string_view item = rest.substr(0, rest.find('.'));
        setInLines(lines, *entry->value.find(item),
                   rest.substr(std::min(item.size() + 1, rest.size())), value);
    } else if (!rest.empty() && !entry->value.entries().empty() &&
               entry->value.entries().front().line > entry->line) {
        setInLines(lines, entry->value, rest, value);
    } else if (!rewriteItem(lines, entry->value, rest, value)) {
        ConfigValue changed = entry->value;
        changed.set(rest, value);
        rewriteEntry(lines, *entry, changed);
    }
}

}  // namespace

ConfigDocument::ConfigDocument(std::string text, fs::path file) : file_(std::move(file)) {
    setText(std::move(text));
}

ConfigDocument ConfigDocument::load(const fs::path& file) {
    DecodedText decoded = decodeText(readFile(file, kMaxConfigBytes), file);
    ConfigDocument document(decoded.utf8, file);
    document.text_ = std::move(decoded);
    return document;
}

void ConfigDocument::setText(std::string text) {
    Problems warnings;
    ConfigValue root = parseYaml(text, file_, &warnings);
    if (!root.isMap()) {
        throw Error(msg("This file holds no settings."), {file_},
                    msg("Choose a YAML config, made of lines like \"name: value\"."));
    }
    text_.utf8 = std::move(text);
    root_ = std::move(root);
    warnings_ = std::move(warnings);
}

void ConfigDocument::set(std::string_view key, const ConfigValue& value) {
    ConfigValue expected = root_;
    expected.set(key, value);
    Lines lines = split(text(), '\n');
    setInLines(lines, root_, key, value);
    adopt(join(lines, "\n"), expected);
}

void ConfigDocument::remove(std::string_view key) {
    if (root_.find(key) == nullptr) return;
    // An emptied section would read as null, so it goes too. An item of a list stays, bare.
    const size_t dot = key.rfind('.');
    if (const std::string_view section = key.substr(0, dot);
        dot != std::string_view::npos && root_.find(section)->entries().size() == 1) {
        if (root_.find(section.substr(0, section.rfind('.')))->isList()) {
            set(section, {});
        } else {
            remove(section);
        }
        return;
    }
    ConfigValue expected = root_;
    expected.remove(key);
    Lines lines = split(text(), '\n');
    const auto first = static_cast<size_t>(root_.lineOf(key) - 1);
    replaceLines(lines, first, blockEnd(lines, first), {});
    adopt(join(lines, "\n"), expected);
}

void ConfigDocument::change(std::string_view key, const ConfigValue& value) {
    if (value.isNull()) {
        remove(key);
    } else {
        set(key, value);
    }
}

void ConfigDocument::adopt(std::string edited, const ConfigValue& expected) {
    const auto meansExpected = [&] {
        try {
            return parseYaml(edited) == expected;
        } catch (const Error&) {
            return false;
        }
    };
    setText(meansExpected() ? std::move(edited) : toYaml(expected));
}

void ConfigDocument::save() const {
    writeFileAtomically(file_, encodeText(text_));
}

}  // namespace sharpbox
