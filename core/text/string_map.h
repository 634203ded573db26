// A hash map with string keys that can be searched with a view, without a copy.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace filecheck {

struct StringHash : std::hash<std::string_view> {
  using is_transparent = void;
};

template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;

} // namespace filecheck
