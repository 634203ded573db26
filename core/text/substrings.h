// Small tests for words and parts of a text.
#pragma once

#include "core/text/characters.h"

#include <algorithm>
#include <initializer_list>

namespace filecheck {

using Words = std::initializer_list<std::string_view>;

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != npos;
}

inline bool containsAny(std::string_view text, Words parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

inline bool startsWithAny(std::string_view text, Words starts) {
  return std::ranges::any_of(starts, [&](std::string_view part) { return text.starts_with(part); });
}

inline bool endsWithAny(std::string_view text, Words ends) {
  return std::ranges::any_of(ends, [&](std::string_view part) { return text.ends_with(part); });
}

inline bool isOneOf(std::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool equalIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, toLower, toLower);
}

inline bool containsIgnoringCase(std::string_view text, std::string_view part) {
  return !std::ranges::search(text, part, {}, toLower, toLower).empty();
}

/// The characters at the start of `text` that pass `test`.
inline std::string_view leading(std::string_view text, bool (*test)(char)) {
  return {text.begin(), std::ranges::find_if_not(text, test)};
}

inline std::string_view trailing(std::string_view text, bool (*test)(char)) {
  return {std::find_if_not(text.rbegin(), text.rend(), test).base(), text.end()};
}

/// Whether `text` has `word` with no character that passes `joins` on either side.
inline bool containsWord(std::string_view text, std::string_view word, bool (*joins)(char)) {
  for (size_t at = text.find(word); at != npos; at = text.find(word, at + 1)) {
    size_t end = at + word.size();
    if ((at == 0 || !joins(text[at - 1])) && (end == text.size() || !joins(text[end])))
      return true;
  }
  return false;
}

/// The offset after the string that opens at `quote`, or after that quote if nothing closes it.
inline size_t stringEnd(std::string_view line, size_t quote) {
  for (size_t at = quote + 1; at < line.size(); at += line[at] == '\\' ? 2 : 1)
    if (line[at] == '"')
      return at + 1;
  return quote + 1;
}

} // namespace filecheck
