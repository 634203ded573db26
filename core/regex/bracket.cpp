#include "core/regex/bracket.h"

#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck::regex {
namespace {

struct NamedClass {
  std::string_view name;
  bool (*contains)(char);
};

constexpr bool isGraphic(char c) { return c > ' ' && c <= '~'; }

constexpr std::array<NamedClass, 12> namedClasses{{
    {"alnum", isAlphanumeric},
    {"alpha", isLetter},
    {"blank", isBlank},
    {"cntrl", [](char c) { return (c > 0 && c < ' ') || c == '\x7f'; }},
    {"digit", isDigit},
    {"graph", isGraphic},
    {"lower", isLower},
    {"print", [](char c) { return isGraphic(c) || c == ' '; }},
    {"punct", [](char c) { return isGraphic(c) && !isAlphanumeric(c); }},
    {"space", [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }},
    {"upper", isUpper},
    {"xdigit", [](char c) { return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f'); }},
}};

class BracketReader : Scanner {
public:
  BracketReader(std::string_view source, uint32_t at) : Scanner(source, at) {}

  ByteSet read(bool ignoreCase, uint32_t &end) {
    uint32_t open = at_ - 1;
    bool negated = accept("^");
    if (sees("]") || sees("-"))
      add(text_[at_++]);
    while (at_ < text_.size() && !sees("]") && !sees("-]"))
      readTerm();
    if (accept("-"))
      add('-');
    if (!accept("]"))
      throw SyntaxError{open, "this `[` has no `]`"};
    end = at_;
    if (ignoreCase)
      set_ = withBothCases(set_);
    return negated ? set_.flip().reset('\n') : set_;
  }

private:
  void add(int byte) { set_.set(static_cast<unsigned char>(byte)); }

  void readTerm() {
    if (sees("-"))
      throw SyntaxError{at_, "a `-` in brackets must be first, last, or part of a range"};
    if (accept("[:"))
      readClass();
    else if (accept("[="))
      add(readElement("=]"));
    else
      readRange();
  }

  std::string_view readUpTo(std::string_view closer) {
    size_t end = text_.find(closer, at_);
    if (end == std::string_view::npos)
      throw SyntaxError{at_ - 2, fmt::format("this needs a closing `{}`", closer)};
    std::string_view content = text_.substr(at_, end - at_);
    at_ = end + closer.size();
    return content;
  }

  void readClass() {
    uint32_t begin = at_;
    std::string_view name = readUpTo(":]");
    const auto *named = std::ranges::find(namedClasses, name, &NamedClass::name);
    if (named == namedClasses.end())
      throw SyntaxError{begin, fmt::format("there is no character class `{}`", name)};
    for (int byte = 0; byte < 128; ++byte)
      if (named->contains(static_cast<char>(byte)))
        add(byte);
  }

  char readElement(std::string_view closer) {
    uint32_t begin = at_;
    std::string_view element = readUpTo(closer);
    if (element.size() != 1)
      throw SyntaxError{begin, "a collating element must be one character"};
    return element[0];
  }

  // FileCheck orders bytes as signed numbers, so those past ASCII come first.
  int readSymbol() {
    char symbol = accept("[.") ? readElement(".]") : text_[at_++];
    auto byte = static_cast<unsigned char>(symbol);
    return byte < 128 ? byte : byte - 256;
  }

  void readRange() {
    uint32_t begin = at_;
    int first = readSymbol();
    int last = first;
    if (at_ + 1 < text_.size() && !sees("-]") && accept("-"))
      last = readSymbol();
    if (first > last)
      throw SyntaxError{begin, "this range ends before it starts"};
    for (int byte = first; byte <= last; ++byte)
      add(byte);
  }

  ByteSet set_;
};

} // namespace

ByteSet readBracket(std::string_view source, uint32_t &at, bool ignoreCase) {
  return BracketReader(source, at).read(ignoreCase, at);
}

ByteSet withBothCases(ByteSet set) {
  for (char lower = 'a'; lower <= 'z'; ++lower)
    if (set[lower] || set[toUpper(lower)])
      set.set(lower).set(toUpper(lower));
  return set;
}

} // namespace filecheck::regex
