#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <new>

#include "core/base/paths.h"

namespace sharpbox {
namespace {

bool isError(const Problem& problem) {
    return problem.severity == Severity::Error;
}

}  // namespace

const char* severityName(Severity severity) {
    if (severity == Severity::Note) return "note";
    return severity == Severity::Warning ? "warning" : "error";
}

std::string Location::text() const {
    std::string result = toUtf8(file);
    if (line > 0) result += (result.empty() ? "line " : ":") + std::to_string(line);
    if (!key.empty()) result += (result.empty() ? "" : ": ") + key;
    return result;
}

std::string Problem::text() const {
    std::string result = std::string(severityName(severity)) + ": ";
    if (const std::string place = where.text(); !place.empty()) result += place + ": ";
    result += what.text();
    if (!fix.empty()) result += "\n  fix: " + fix.text();
    return result;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(problems, isError);
}

Problems abridged(Problems problems) {
    constexpr size_t kShown = 10;
    if (problems.size() <= kShown + 1) return problems;
    const Problem rest{problems.back().severity,
                       msg("There are %1 more like these.", problems.size() - kShown)};
    problems.resize(kShown);
    problems.push_back(rest);
    return problems;
}

Error::Error(Message what, Location where, Message fix)
    : Error(Problems{{Severity::Error, std::move(what), std::move(where), std::move(fix)}}) {}

Error::Error(Problems problems) : problems_(std::move(problems)) {
    for (const Problem& problem : problems_) text_ += (text_.empty() ? "" : "\n") + problem.text();
}

void throwIfErrors(const Problems& problems) {
    Problems errors;
    std::ranges::copy_if(problems, std::back_inserter(errors), isError);
    if (!errors.empty()) throw Error(std::move(errors));
}

Problems problemsOf(const std::exception& exception) {
    if (const auto* error = dynamic_cast<const Error*>(&exception)) return error->problems();
    if (const auto* error = dynamic_cast<const std::filesystem::filesystem_error*>(&exception)) {
        return {{Severity::Error,
                 msg("The file system reports: %1.", reasonOf(error->code())),
                 {error->path1()},
                 msg("Check the path, its permissions and the free disk space.")}};
    }
    if (isOutOfMemory(exception)) {
        return {{Severity::Error,
                 msg("There is not enough memory."),
                 {},
                 msg("Lower the batch size, crop size or tile size, or close other programs.")}};
    }

    return {{Severity::Error,
             msg("Unexpected failure: %1", firstLineOf(exception)),
             {},
             msg("This is a fault in Sharpbox. Please report it, with the config and the log.")}};
}

std::string firstLineOf(const std::exception& exception) {
    const std::string text = exception.what();
    return text.substr(0, text.find('\n'));
}

std::string reasonOf(const std::error_code& code) {
    if (code.category() != std::system_category()) return code.message();
    // Windows words these in its own language and ANSI code page. The C library's are in English.
    for (std::string text : {code.message(), code.default_error_condition().message()}) {
        if (std::ranges::any_of(text, [](unsigned char letter) { return letter >= 0x80; }))
            continue;
        text.erase(text.find_last_not_of(". \r\n") + 1);
        return text;
    }
    return "error " + std::to_string(code.value());
}

bool isOutOfMemory(const std::exception& exception) {
    // LibTorch, cuDNN, cuBLAS and OpenCV say it only in words.
    const std::string_view text = exception.what();
    return dynamic_cast<const std::bad_alloc*>(&exception) != nullptr ||
           std::ranges::any_of(
               std::array{"out of memory", "can't allocate memory", "Insufficient memory",
                          "ALLOC_FAILED", "ALLOCATION_FAILED", "not enough memory"},
               [&](const char* words) { return text.find(words) != std::string_view::npos; });
}

}  // namespace sharpbox
