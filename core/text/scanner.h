// The first steps of reading a text: tokens, fields and numbers.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace filecheck {

/// The base of a reader that goes through a text from the left.
class Scanner {
protected:
  explicit Scanner(std::string_view text, uint32_t at = 0) : text_(text), at_(at) {}

  bool sees(std::string_view token) const { return text_.substr(at_).starts_with(token); }
  bool accept(std::string_view token) {
    bool seen = sees(token);
    at_ += seen ? token.size() : 0;
    return seen;
  }

  std::string_view text_;
  uint32_t at_;
};

/// There is one more field than there are separators, so some may be empty.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t begin = 0; begin <= text.size(); begin += fields.back().size() + 1)
    fields.push_back(text.substr(begin, text.find(separator, begin) - begin));
  return fields;
}

/// Absent unless all of `text` is a decimal number that fits.
template <typename Number> std::optional<Number> decimal(std::string_view text) {
  Number number{};
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

} // namespace filecheck
