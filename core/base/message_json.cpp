#include "core/base/message_json.h"

#include <algorithm>
#include <optional>

#include "core/base/paths.h"

namespace sharpbox {
namespace {

/// Verbatim text is a string. A template is a list: itself, and then its arguments.
Json partsOf(const Message& message) {
    if (!message.isTemplate()) return message.pattern();
    Json parts = Json::array({message.pattern()});
    for (const Message& argument : message.arguments()) parts.push_back(partsOf(argument));
    return parts;
}

/// With the limit on depth, this keeps a damaged file from spelling a text of any length.
bool repeatsAnArgument(const std::string& pattern) {
    return std::ranges::any_of(std::string_view("123456789"), [&](char digit) {
        const std::string placeholder = {'%', digit};
        return pattern.find(placeholder) != pattern.rfind(placeholder);
    });
}

std::optional<Message> fromParts(const Json& parts, int depthLeft) {
    if (parts.is_string()) return Message::verbatim(parts);
    if (depthLeft == 0 || !parts.is_array() || parts.empty() || !parts[0].is_string())
        return std::nullopt;
    const std::string pattern = parts[0];
    if (repeatsAnArgument(pattern)) return std::nullopt;
    std::vector<Message> arguments;
    for (size_t i = 1; i < parts.size(); ++i) {
        const std::optional<Message> argument = fromParts(parts[i], depthLeft - 1);
        if (!argument) return std::nullopt;
        arguments.push_back(*argument);
    }
    return Message(pattern.c_str(), std::move(arguments));
}

}  // namespace

Json problemJson(const Problem& problem) {
    return {{"severity", severityName(problem.severity)},
            {"file", toUtf8(problem.where.file)},
            {"line", problem.where.line},
            {"key", problem.where.key},
            {"message", problem.what.text()},
            {"fix", problem.fix.text()}};
}

void putMessage(Json& object, const std::string& key, const Message& message) {
    object[key] = message.text();
    if (message.isTemplate()) object[key + "_parts"] = partsOf(message);
}

Message messageAt(const Json& object, const std::string& key) {
    constexpr int kDeepest = 8;
    const std::string english = object.at(key);
    if (const auto parts = object.find(key + "_parts"); parts != object.end()) {
        const std::optional<Message> message = fromParts(*parts, kDeepest);
        if (message && message->text() == english) return *message;
    }
    return Message::verbatim(english);
}

}  // namespace sharpbox
