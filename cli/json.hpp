// What the commands' --json records share.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace ktour::cli {

using Json = nlohmann::ordered_json;

// On one line. Paths and quoted input need not be UTF-8, so broken bytes are replaced.
inline std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace ktour::cli
