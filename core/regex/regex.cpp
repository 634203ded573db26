#include "core/regex/regex.h"

#include "core/regex/bracket.h"
#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <fmt/format.h>

namespace filecheck::regex {
namespace {

constexpr uint32_t maxCount = 255;
constexpr uint32_t maxNesting = 200;

class Parser : Scanner {
public:
  Parser(std::string_view source, bool ignoreCase, Flavor flavor)
      : Scanner(source), ignoreCase_(ignoreCase), flavor_(flavor) {}

  Regex read() {
    if (text_.empty())
      throw SyntaxError{0, "a regex cannot be empty"};
    Node root = readAlternation();
    return {std::move(root), static_cast<uint32_t>(closedGroups_.size())};
  }

private:
  char peek(uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool isPython() const { return flavor_ == Flavor::Python; }

  bool seesRepetition() const {
    return peek() == '*' || peek() == '+' || peek() == '?' || (peek() == '{' && isDigit(peek(1)));
  }

  Node readAlternation() {
    Node alternation{Node::Kind::Alternation};
    do
      alternation.children.push_back(readBranch());
    while (accept("|"));
    if (alternation.children.size() == 1)
      return std::move(alternation.children.front());
    return alternation;
  }

  Node readBranch() {
    Node branch{Node::Kind::Sequence};
    while (at_ < text_.size() && peek() != '|' && !(nesting_ > 0 && peek() == ')')) {
      Node piece = readPiece();
      if (piece.kind != Node::Kind::Repeat || piece.max > 0)
        branch.children.push_back(std::move(piece));
    }
    if (branch.children.empty() && !isPython())
      throw SyntaxError{at_ - (at_ > 0), "an alternative cannot be empty; write `(a)?` for `a|`"};
    return branch;
  }

  Node readPiece() {
    Node atom = readAtom();
    if (!seesRepetition())
      return atom;
    if (atom.kind == Node::Kind::Anchor && atom.anchor == Anchor::LineStart)
      throw SyntaxError{at_, "`^` cannot be repeated"};
    Node repeat = readRepetition();
    if (isPython() && !accept("?"))
      accept("+");
    if (seesRepetition())
      throw SyntaxError{at_, peek() == '?' ? "POSIX regexes have no lazy repetition"
                                           : "a repetition cannot be repeated"};
    repeat.children.push_back(std::move(atom));
    return repeat;
  }

  Node readRepetition() {
    uint32_t begin = at_;
    char symbol = text_[at_++];
    Node repeat{.kind = Node::Kind::Repeat, .min = symbol == '+', .max = unbounded};
    if (symbol == '?')
      repeat.max = 1;
    if (symbol != '{')
      return repeat;
    repeat.min = repeat.max = readCount();
    if (accept(","))
      repeat.max = isDigit(peek()) ? readCount() : unbounded;
    if (!accept("}"))
      throw SyntaxError{begin, "this count has no `}`; before `}}`, put it in parentheses"};
    if (repeat.min > repeat.max)
      throw SyntaxError{begin, "this count's minimum is above its maximum"};
    return repeat;
  }

  uint16_t readCount() {
    uint32_t begin = at_;
    uint32_t count = 0;
    while (isDigit(peek()) && count <= maxCount)
      count = count * 10 + (text_[at_++] - '0');
    if (count > maxCount)
      throw SyntaxError{begin, fmt::format("a count cannot be above {}", maxCount)};
    return static_cast<uint16_t>(count);
  }

  Node readAtom() {
    if (seesRepetition())
      throw SyntaxError{at_, fmt::format("this `{}` has nothing to repeat", peek())};
    if (accept("[[:<:]]"))
      return {Node::Kind::Anchor, Anchor::WordStart};
    if (accept("[[:>:]]"))
      return {Node::Kind::Anchor, Anchor::WordEnd};
    switch (char c = text_[at_++]) {
    case '^':
      return {Node::Kind::Anchor, Anchor::LineStart};
    case '$':
      return {Node::Kind::Anchor, Anchor::LineEnd};
    case '.':
      return {.kind = Node::Kind::Set, .set = ByteSet().set().reset('\n')};
    case '[':
      return {.kind = Node::Kind::Set, .set = readBracket(text_, at_, ignoreCase_, flavor_)};
    case '(':
      return readGroup();
    case ')':
      throw SyntaxError{at_ - 1, "this `)` has no `(`"};
    case '\\':
      return readEscape();
    default:
      return byte(c);
    }
  }

  Node readGroup() {
    uint32_t open = at_ - 1;
    if (++nesting_ > maxNesting)
      throw SyntaxError{open, fmt::format("groups nest more than {} deep", maxNesting)};
    if (isPython() && accept("?"))
      return readExtension(open);
    closedGroups_.push_back(false);
    Node group{.kind = Node::Kind::Group, .group = static_cast<uint32_t>(closedGroups_.size())};
    group.children.push_back(peek() == ')' || at_ == text_.size() ? Node{} : readAlternation());
    if (!accept(")"))
      throw SyntaxError{open, "this `(` has no `)`"};
    closedGroups_[group.group - 1] = true;
    --nesting_;
    return group;
  }

  /// `(?:a)`, or a lookaround or a flag, which match nothing here.
  Node readExtension(uint32_t open) {
    bool matches = accept(":");
    Node inner = readAlternation();
    if (!accept(")"))
      throw SyntaxError{open, "this `(` has no `)`"};
    --nesting_;
    return matches ? std::move(inner) : Node{};
  }

  Node readEscape() {
    if (at_ == text_.size())
      throw SyntaxError{at_ - 1, "a regex cannot end in a backslash"};
    char c = text_[at_++];
    if (isPython() && c == 'b')
      return {.kind = Node::Kind::Alternation,
              .children = {{Node::Kind::Anchor, Anchor::WordStart},
                           {Node::Kind::Anchor, Anchor::WordEnd}}};
    if (std::optional<ByteSet> set = isPython() ? pythonEscape(c) : std::nullopt)
      return {.kind = Node::Kind::Set, .set = *set};
    if (c < '1' || c > '9')
      return byte(c);
    auto group = static_cast<uint32_t>(c - '0');
    if (group > closedGroups_.size() || !closedGroups_[group - 1])
      throw SyntaxError{at_ - 2, fmt::format("no group {} ends before this back-reference", group)};
    return {.kind = Node::Kind::BackReference, .group = group};
  }

  Node byte(char c) const {
    ByteSet set = ByteSet().set(static_cast<unsigned char>(c));
    return {.kind = Node::Kind::Byte, .byte = c, .set = ignoreCase_ ? withBothCases(set) : set};
  }

  bool ignoreCase_;
  Flavor flavor_;
  uint32_t nesting_ = 0;
  std::vector<bool> closedGroups_;
};

} // namespace

Regex parse(std::string_view source, bool ignoreCase, Flavor flavor) {
  try {
    return Parser(source, ignoreCase, flavor).read();
  } catch (const SyntaxError &error) {
    return {.error = error};
  }
}

} // namespace filecheck::regex
