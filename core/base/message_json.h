#pragma once

#include <string>

#include "core/base/error.h"
#include "core/base/json.h"

// A stored message can be read later in another language. Its English is under `key`, for scripts,
// and its template and arguments are under `key`_parts.
namespace sharpbox {

/// An entry of a `problems` list, in English.
Json problemJson(const Problem& problem);

void putMessage(Json& object, const std::string& key, const Message& message);

/// The English as it stands, if the parts are missing or do not spell it. Throws Json::exception if
/// there is no English.
Message messageAt(const Json& object, const std::string& key);

}  // namespace sharpbox
