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
  BracketReader(std::string_view source, uint32_t at, Flavor flavor)
      : Scanner(source, at), isPython_(flavor == Flavor::Python) {}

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
    if (isPython_ && sees("\\") && at_ + 1 < text_.size()) {
      if (std::optional<ByteSet> escaped = pythonEscape(text_[at_ + 1])) {
        set_ |= *escaped;
        at_ += 2;
        return;
      }
    }
    if (sees("-") && !isPython_)
      throw SyntaxError{at_, "a `-` in brackets must be first, last, or part of a range"};
    if (accept("[:"))
      readClass();
    else if (!isPython_ && accept("[="))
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
    if (isPython_ && at_ + 1 < text_.size())
      accept("\\");
    char symbol = !isPython_ && accept("[.") ? readElement(".]") : text_[at_++];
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

  bool isPython_;
  ByteSet set_;
};

} // namespace

ByteSet readBracket(std::string_view source, uint32_t &at, bool ignoreCase, Flavor flavor) {
  return BracketReader(source, at, flavor).read(ignoreCase, at);
}

std::optional<ByteSet> pythonEscape(char letter) {
  constexpr std::string_view letters = "ntrfv", controls = "\n\t\r\f\v";
  if (size_t at = letters.find(letter); at != npos)
    return ByteSet().set(static_cast<unsigned char>(controls[at]));
  char kind = toLower(letter);
  if (kind != 'd' && kind != 'w' && kind != 's')
    return std::nullopt;
  ByteSet set;
  for (char c = 0; c < '\x7f'; ++c)
    set[static_cast<unsigned char>(c)] = kind == 'd'   ? isDigit(c)
                                         : kind == 'w' ? isWordCharacter(c)
                                                       : c == ' ' || controls.find(c) != npos;
  return isUpper(letter) ? ~set : set;
}

ByteSet withBothCases(ByteSet set) {
  for (char lower = 'a'; lower <= 'z'; ++lower)
    if (set[lower] || set[toUpper(lower)])
      set.set(lower).set(toUpper(lower));
  return set;
}

} // namespace filecheck::regex
