// Builds messages. It stands in for std::format, which GCC 12 lacks.
#pragma once

#include <concepts>
#include <string>

namespace filecheck {

template <typename... Parts> std::string concat(const Parts &...parts) {
  std::string result;
  auto append = [&]<typename Part>(const Part &part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>)
      result += std::to_string(part);
    else
      result += part;
  };
  (append(parts), ...);
  return result;
}

} // namespace filecheck
