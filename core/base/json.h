#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace sharpbox {

using Json = nlohmann::ordered_json;

/// Never throws over a file name that is not UTF-8. With no indent, it is one line.
inline std::string jsonText(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace sharpbox
