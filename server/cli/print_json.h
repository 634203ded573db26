#pragma once

#include "server/cli/console.h"

#include <nlohmann/json.hpp>

namespace filecheck {

using Json = nlohmann::ordered_json;

/// In ASCII, so that no control character reaches a terminal.
inline void printJson(const Json &value, int indent) {
  print(value.dump(indent, ' ', true, Json::error_handler_t::replace) + '\n');
}

} // namespace filecheck
