// ASCII character classes. Unlike <cctype>, they ignore the locale and take any byte.
#pragma once

#include <string_view>

namespace filecheck {

inline constexpr size_t npos = std::string_view::npos;

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isLetter(char c) { return isUpper(c) || isLower(c); }
constexpr bool isAlphanumeric(char c) { return isLetter(c) || isDigit(c); }
constexpr bool isWordCharacter(char c) { return isAlphanumeric(c) || c == '_'; }
constexpr bool isPrefixCharacter(char c) { return isWordCharacter(c) || c == '-'; }
constexpr bool isBlank(char c) { return c == ' ' || c == '\t'; }
constexpr char toLower(char c) { return isUpper(c) ? static_cast<char>(c + 'a' - 'A') : c; }
constexpr char toUpper(char c) { return isLower(c) ? static_cast<char>(c + 'A' - 'a') : c; }

/// Without the spaces and tabs at both ends.
constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && isBlank(text.front()))
    text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back()))
    text.remove_suffix(1);
  return text;
}

} // namespace filecheck
