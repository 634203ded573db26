// Cuts a line into the words and symbols that a person would compare.
#pragma once

#include "core/text/characters.h"

#include <algorithm>
#include <cstdint>

namespace filecheck {

/// Bytes past ASCII count as letters, so that no character is ever split.
constexpr bool isWordByte(char c) {
  return isWordCharacter(c) || static_cast<unsigned char>(c) > 127;
}

/// A token is a word, a run of blanks, or one symbol.
constexpr bool isTokenEdge(std::string_view text, uint32_t at) {
  if (at == 0 || at >= text.size())
    return true;
  return !(isWordByte(text[at - 1]) && isWordByte(text[at])) &&
         !(isBlank(text[at - 1]) && isBlank(text[at]));
}

constexpr uint32_t tokenEnd(std::string_view text, uint32_t at) {
  do
    ++at;
  while (!isTokenEdge(text, at));
  return at;
}

/// The end of a value such as `%x.addr`, `-1` or `$r0`; `at` itself on a separator.
constexpr uint32_t valueEnd(std::string_view text, uint32_t at) {
  return std::min(text.find_first_of(" \t,;:=()[]{}<>", at), text.size());
}

/// The same, but a quoted name such as `%"a b"` is one value.
constexpr uint32_t nameEnd(std::string_view text, uint32_t at) {
  size_t quote = at + text.substr(at).starts_with('%');
  size_t close = text.substr(quote).starts_with('"') ? text.find('"', quote + 1) : text.size();
  return close < text.size() ? close + 1 : valueEnd(text, at);
}

/// How much it says about a line that it has this text. One long name should not outweigh the rest.
constexpr uint32_t weightOf(std::string_view text) { return std::clamp<size_t>(text.size(), 1, 6); }

} // namespace filecheck
