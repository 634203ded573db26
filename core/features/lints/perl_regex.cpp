#include "core/features/lints/passes.h"

#include "core/features/lints/codes.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

struct Escape {
  char letter;
  std::string_view alone;
  std::string_view inBrackets; ///< Empty if POSIX cannot say it there.
};

constexpr Escape escapes[] = {
    {'d', "[0-9]", "0-9"},
    {'D', "[^0-9]", ""},
    {'w', "[[:alnum:]_]", "[:alnum:]_"},
    {'W', "[^[:alnum:]_]", ""},
    {'s', "[[:space:]]", "[:space:]"},
    {'S', "[^[:space:]]", "[:graph:]"},
    {'t', "[[:blank:]]", "[:blank:]"},
    {'n', "[[:space:]]", "[:cntrl:]"},
    {'b', "[[:>:]]", ""},
};

struct Slip {
  Span span;
  std::string meaning; ///< What FileCheck takes it for.
  std::string posix;
  bool harmless = false;
};

class RegexReader {
public:
  RegexReader(const Pattern &pattern, Span body, std::vector<Slip> &slips)
      : text_(std::string_view(pattern.text).substr(0, body.end)), pattern_(pattern),
        at_(body.begin), slips_(slips) {}

  void read() {
    while (at_ < text_.size()) {
      if (text_[at_] == '[')
        readBrackets();
      else if (text_[at_] == '\\')
        readEscape();
      else
        ++at_;
    }
  }

private:
  const Escape *escapeHere() const {
    if (at_ + 1 >= text_.size() || text_[at_] != '\\')
      return nullptr;
    const Escape *found = std::ranges::find(escapes, text_[at_ + 1], &Escape::letter);
    return found == std::end(escapes) ? nullptr : found;
  }

  void readEscape() {
    if (const Escape *escape = escapeHere()) {
      std::string_view posix = escape->alone;
      if (escape->letter == 'b' && startsWord())
        posix = "[[:<:]]";
      slips_.push_back(
          {{at_, at_ + 2}, fmt::format("the letter `{}`", escape->letter), std::string(posix)});
    }
    at_ += 2;
  }

  bool startsWord() const {
    std::string_view after = std::string_view(pattern_.text).substr(at_ + 2);
    after.remove_prefix(after.starts_with("}}") ? 2 : 0);
    return !after.empty() && (isWordCharacter(after.front()) || startsWithAny(after, {"[", "("}));
  }

  void readBrackets() {
    uint32_t open = at_++;
    bool negated = text_.substr(at_).starts_with('^');
    at_ += negated;
    at_ += text_.substr(at_).starts_with(']');
    while (at_ < text_.size() && text_[at_] != ']') {
      std::string_view rest = text_.substr(at_);
      if (size_t close = rest.starts_with("[:") ? rest.find(":]") : npos; close != npos) {
        at_ += close + 2;
      } else if (const Escape *escape = escapeHere(); escape && !escape->inBrackets.empty()) {
        // Blanks are canonical, so `[ \t]` does its job, and a negated set never takes a newline.
        bool harmless = escape->letter == 't' || (escape->letter == 'n' && !negated);
        slips_.push_back({{at_, at_ + 2},
                          fmt::format("a backslash or the letter `{}`", escape->letter),
                          std::string(escape->inBrackets),
                          harmless});
        at_ += 2;
      } else {
        at_ += rest.starts_with("\\\\") ? 2 : 1;
      }
    }
    std::string_view set = text_.substr(open, ++at_ - open);
    if (isClassName(set.substr(1 + negated)))
      slips_.push_back({{open, at_},
                        fmt::format("{} of those characters", negated ? "none" : "one"),
                        fmt::format("{}{}]", negated ? "[^[" : "[[", set.substr(1 + negated))});
  }

  static bool isClassName(std::string_view text) {
    return isOneOf(text, {":alnum:]", ":alpha:]", ":blank:]", ":cntrl:]", ":digit:]", ":graph:]",
                          ":lower:]", ":print:]", ":punct:]", ":space:]", ":upper:]", ":xdigit:]"});
  }

  std::string_view text_; ///< The pattern, up to the end of the regex.
  const Pattern &pattern_;
  uint32_t at_;
  std::vector<Slip> &slips_;
};

} // namespace

std::optional<Diagnostic> lintRegexes(const Pattern &pattern,
                                      const std::function<Range(Span)> &locate) {
  if (pattern.mode.dialect->isPython)
    return std::nullopt;
  std::vector<Slip> slips;
  for (const Piece &piece : pattern.pieces)
    if (piece.kind == Piece::Kind::Regex || piece.kind == Piece::Kind::Capture)
      RegexReader(pattern, piece.body, slips).read();
  if (slips.empty())
    return std::nullopt;

  const Slip &worst = *std::ranges::min_element(slips, {}, &Slip::harmless);
  Fix fix{slips.size() == 1 ? fmt::format("Write {}", quote(worst.posix)) : "Write the POSIX forms",
          {},
          true};
  for (const Slip &slip : slips)
    fix.edits.push_back({locate(slip.span), slip.posix});
  return Diagnostic{.range = locate(worst.span),
                    .severity = worst.harmless ? Severity::Hint : Severity::Warning,
                    .code = code::perlRegex,
                    .message = fmt::format("{} matches {} in a POSIX regex; write {}",
                                           quote(pattern.slice(worst.span)), worst.meaning,
                                           quote(worst.posix)),
                    .fixes = {std::move(fix)}};
}

} // namespace filecheck::lints
