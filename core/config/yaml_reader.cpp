#include "core/config/yaml_reader.h"

#include <algorithm>
#include <limits>
#include <set>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "core/base/text.h"
#include "core/config/yaml_paths.h"

namespace sharpbox {
namespace {

// Far above any real config. Aliases can make a small file expand without end.
constexpr int kMaxDepth = 64;
constexpr int kMaxNodes = 100'000;
constexpr size_t kMaxKeysInMap = 2'000;

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text) != words.end();
}

std::optional<ConfigValue> parseNumber(std::string text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.erase(0, 1);
    if (isOneOf(text, {".inf", ".Inf", ".INF"})) {
        return (negative ? -1 : 1) * std::numeric_limits<double>::infinity();
    }
    if (isOneOf(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
    if (text.empty() || std::string_view("0123456789.").find(text[0]) == std::string_view::npos) {
        return std::nullopt;
    }
    std::erase(text, '_');
    const std::string sign = negative ? "-" : "";
    if (text.find('.') != std::string::npos) {
        // PyYAML wants a sign in the exponent. Without one it is text, which toReal() still reads.
        const size_t exponent = text.find_first_of("eE");
        if (exponent != std::string::npos && text.find_first_of("+-", exponent) != exponent + 1) {
            return std::nullopt;
        }
        return parseReal(sign + text);
    }
    if (text.find_first_of("+-") != std::string::npos) return std::nullopt;
    if (text.starts_with("0x")) return parseInteger(sign + text.substr(2), 16);
    if (text.starts_with("0b")) return parseInteger(sign + text.substr(2), 2);
    return parseInteger(sign + text, text.starts_with('0') ? 8 : 10);
}

class Converter {
public:
    Converter(fs::path file, Problems* warnings) : file_(std::move(file)), warnings_(warnings) {}

    ConfigValue convert(const YAML::Node& node, int depth) {
        if (depth > kMaxDepth || ++nodes_ > kMaxNodes ||
            (node.IsMap() && node.size() > kMaxKeysInMap)) {
            throw Error(msg("The YAML is too large: the limits are %1 levels, %2 values and %3 "
                            "keys in a section.",
                            kMaxDepth, kMaxNodes, kMaxKeysInMap),
                        at(node), msg("Look for an alias that refers to itself."));
        }
        if (node.IsScalar()) return scalar(node);
        if (node.IsMap()) return map(node, depth);
        if (!node.IsSequence()) return {};
        std::vector<ConfigValue> items;
        for (const YAML::Node& item : node) items.push_back(convert(item, depth + 1));
        return ConfigValue::list(std::move(items));
    }

    Location at(const YAML::Node& node) const { return {file_, node.Mark().line + 1}; }

private:
    ConfigValue scalar(const YAML::Node& node) const {
        const std::string& text = node.Scalar();
        const std::string tag = node.Tag().substr(node.Tag().rfind(':') + 1);
        if (tag == "?") return parsePlainScalar(text);
        if (tag == "!" || tag == "str") return text;
        if (tag == "null") return {};
        const ConfigValue plain = parsePlainScalar(text);
        if (const auto real = plain.toReal(); real && tag == "float") return *real;
        if (const auto integer = plain.toInteger(); integer && tag == "int") return *integer;
        if (const auto flag = plain.toFlag(); flag && tag == "bool") return *flag;
        throw Error(msg("\"%1\" cannot be read with the tag \"%2\".", text, tag), at(node),
                    msg("Correct the value, or remove the tag."));
    }

    ConfigValue map(const YAML::Node& node, int depth) {
        ConfigValue result = ConfigValue::map();
        std::set<std::string> written;
        for (const auto& pair : node) {
            if (!pair.first.IsScalar()) {
                throw Error(msg("A key is missing, or is not plain text."), at(pair.first),
                            msg("Write each setting as \"name: value\"."));
            }
            const std::string& name = pair.first.Scalar();
            ConfigValue value = convert(pair.second, depth + 1);
            if (name == "<<") {
                merge(value, result);
                continue;
            }
            if (!written.insert(name).second && warnings_ != nullptr) {
                warnings_->push_back(
                    {Severity::Warning,
                     msg("\"%1\" was already set on line %2. This later value is used.", name,
                         result.entry(name)->line),
                     at(pair.first), msg("Remove one of the two.")});
            }
            result.put({name, std::move(value), at(pair.first).line});
        }
        return result;
    }

    static void merge(const ConfigValue& source, ConfigValue& target) {
        for (const ConfigValue& item : source.items()) merge(item, target);
        for (const ConfigValue::Entry& entry : source.entries()) {
            if (target.entry(entry.name) == nullptr) target.put(entry);
        }
    }

    fs::path file_;
    Problems* warnings_;
    int nodes_ = 0;
};

/// The mistakes that people make by hand, which the parser reports obscurely or not at all.
std::optional<Message> typingMistake(const std::string& line) {
    const std::string code = line.substr(0, line.find('#'));
    if (trim(code).empty()) return std::nullopt;
    if (code.starts_with("```")) return msg("Remove the ``` lines that were copied with the text.");
    const std::string indent = code.substr(0, code.find_first_not_of(" \t"));
    if (indent.find('\t') != std::string::npos) return msg("Indent with spaces, not tabs.");
    const std::string_view rest = std::string_view(code).substr(indent.size());
    if (rest.starts_with("\u00A0") || rest.starts_with("\u3000")) {
        return msg("The line starts with a no-break or full-width space. Use ordinary spaces.");
    }
    const size_t colon = code.find(':');
    if (code.find("\uFF1A") < colon) return msg("Use an ordinary colon, not a full-width one.");
    const size_t afterName =
        rest.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if (afterName > 1 && afterName < rest.size() - 1 && rest[afterName] == ':' &&
        rest[afterName + 1] != ' ' && rest[afterName + 1] != '\t' && rest[afterName + 1] != '/') {
        return msg("Put an ordinary space after the colon.");
    }
    return std::nullopt;
}

[[noreturn]] void failSyntax(const std::string& text, const fs::path& file,
                             const YAML::Exception& cause) {
    const Message what = msg("This is not valid YAML (%1).", cause.msg);
    const std::vector<std::string> lines = split(text, '\n');
    const int reported = std::clamp(cause.mark.line + 1, 1, static_cast<int>(lines.size()));
    // The parser often notices a mistake only on a later line.
    for (int line = reported; line >= 1; --line) {
        if (const auto fix = typingMistake(lines[line - 1])) throw Error(what, {file, line}, *fix);
    }
    const bool backslash = lines[reported - 1].find('\\') != std::string::npos;
    throw Error(what, {file, reported},
                backslash
                    ? msg("Put paths with backslashes in single quotes, or use forward slashes.")
                    : msg("Check the indentation, quotes and brackets here and just above."));
}

/// Notes the line of the first node that it is shown.
struct FirstNode : YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Style = YAML::EmitterStyle::value;
    void note(Mark mark) { line = line > 0 ? line : mark.line + 1; }
    void OnScalar(Mark mark, const std::string&, YAML::anchor_t, const std::string&) override {
        note(mark);
    }
    void OnSequenceStart(Mark mark, const std::string&, YAML::anchor_t, Style) override {
        note(mark);
    }
    void OnMapStart(Mark mark, const std::string&, YAML::anchor_t, Style) override { note(mark); }
    void OnDocumentStart(Mark) override {}
    void OnDocumentEnd() override {}
    void OnNull(Mark, YAML::anchor_t) override {}
    void OnAlias(Mark, YAML::anchor_t) override {}
    void OnSequenceEnd() override {}
    void OnMapEnd() override {}
    int line = 0;
};

/// YAML::Load drops all that follows the first document, and YAML::LoadAll never returns for some
/// broken texts.
void rejectSecondDocument(const std::string& text, const fs::path& file) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    FirstNode first;
    FirstNode second;
    if (parser.HandleNextDocument(first) && parser.HandleNextDocument(second) && second.line > 0) {
        // A first line that is not "name: value" reads as a document of its own.
        const std::vector<std::string> lines = split(text, '\n');
        if (const auto fix = typingMistake(lines.at(std::max(first.line, 1) - 1)))
            throw Error(msg("This line is not a setting."), {file, first.line}, *fix);
        throw Error(msg("A second YAML document starts here."), {file, second.line},
                    msg("Remove the \"---\" above, or indent this line like the first one."));
    }
}

}  // namespace

ConfigValue parsePlainScalar(const std::string& text) {
    if (isOneOf(text, {"", "~", "null", "Null", "NULL"})) return {};
    if (isOneOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) {
        return ConfigValue(true).spelt(text);
    }
    if (isOneOf(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) {
        return ConfigValue(false).spelt(text);
    }
    if (auto number = parseNumber(text)) return std::move(*number).spelt(text);
    return text;
}

ConfigValue parseYaml(const std::string& written, const fs::path& file, Problems* warnings) {
    const std::string text = withLiteralPaths(written, file, warnings);
    try {
        rejectSecondDocument(text, file);
        return Converter(file, warnings).convert(YAML::Load(text), 0);
    } catch (const YAML::Exception& cause) {
        failSyntax(text, file, cause);
    }
}

}  // namespace sharpbox
