#include "core/features/lints/codes.h"
#include "core/features/lints/lints.h"
#include "core/features/lints/passes.h"
#include "core/features/lints/prefixes.h"
#include "core/host/comments.h"
#include "core/model/wording.h"
#include "core/syntax/check_file.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

using Kind = Directive::Kind;

class DirectiveLinter {
public:
  DirectiveLinter(const Text &text, const Call &call, const Directive &directive)
      : text_(text), call_(call), directive_(directive), pattern_(*directive.pattern),
        lead_(text.line(directive.line).substr(0, directive.column)) {}

  std::optional<Diagnostic> regexes() const {
    if (pattern_.error)
      return std::nullopt;
    return lintRegexes(pattern_, [&](Span span) { return directive_.rangeOf(span); });
  }

  std::optional<Diagnostic> brackets() const {
    for (const Piece &piece : pattern_.pieces) {
      if (!isScopedAttribute(piece))
        continue;
      std::string_view name = pattern_.nameOf(pattern_.mentions[piece.mention]);
      return warning(
          directive_.rangeOf(piece.span), code::literalBrackets,
          fmt::format("this defines the variable {} and matches only {}, not the brackets",
                      quote(name), quote(pattern_.slice(piece.body))),
          literalFix(piece));
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> closer() const {
    using Delimiters = std::pair<std::string_view, std::string_view>;
    std::string_view text = pattern_.text;
    for (auto [open, close] : {Delimiters("/*", "*/"), {"<!--", "-->"}, {"(*", "*)"}}) {
      if (!text.ends_with(close) || contains(text, open))
        continue;
      size_t opener = lead_.rfind(open);
      bool opensHere = opener != npos && !contains(lead_.substr(opener), close) &&
                       !startsWithAny(trim(lead_), {"//", ";", "#"});
      // On a later line of a comment, only a NOT is sure not to want the closer.
      bool opensAbove = close == "*/" && directive_.kind == Kind::Not && text != close &&
                        isOneOf(trim(lead_), {"", "*"});
      if (!opensHere && !opensAbove)
        continue;
      auto end = static_cast<uint32_t>(text.size());
      auto begin = static_cast<uint32_t>(end - close.size());
      auto kept = static_cast<uint32_t>(begin - trailing(text.substr(0, begin), isBlank).size());
      return warning(
          directive_.rangeOf({begin, end}), code::commentCloser,
          fmt::format("{} is part of the pattern, which runs to the line's end", quote(close)),
          {fmt::format("Move {} to the next line", quote(close)),
           {{directive_.rangeOf({kept, begin}),
             fmt::format("{}{}", text_.lineEnding(directive_.line), leading(lead_, isBlank))}}});
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> colon() const {
    std::string_view text = pattern_.text;
    if (directive_.patternColumn != directive_.headEnd)
      return std::nullopt;
    Range colon = onLine(directive_.line, {directive_.headEnd - 1, directive_.headEnd});
    if (directive_.kind == Kind::Not && text.starts_with(": "))
      return warning(directive_.rangeOf({0, 1}), code::strayColon,
                     "the second colon is part of the pattern",
                     {"Remove the colon", {{colon, ""}}, true});
    bool dashed = text.starts_with('-');
    std::string_view suffix = leading(text.substr(dashed), isUpper);
    if (directive_.kind != Kind::Plain || std::ranges::count(suffixNames, suffix) == 0 ||
        !text.substr(dashed + suffix.size()).starts_with(':'))
      return std::nullopt;
    return warning(colon, code::strayColon,
                   fmt::format("this colon makes {} part of the pattern", quote(suffix)),
                   {fmt::format("Write `-{}:`", suffix), {{colon, dashed ? "" : "-"}}, true});
  }

  std::optional<Diagnostic> prose() const {
    std::optional<uint32_t> start = sentenceStart();
    if (!start || hasBlocks(pattern_.text) || looksLikeCode(pattern_.text) ||
        !looksLikeProse(text_.line(directive_.line).substr(*start)))
      return std::nullopt;
    Diagnostic diagnostic{directive_.headRange(), Severity::Warning, code::proseDirective,
                          fmt::format("FileCheck reads {} as a directive even inside a sentence",
                                      quote(text_.slice(directive_.headRange())))};
    if (auto fix = commentFix())
      diagnostic.fixes.push_back(std::move(*fix));
    return diagnostic;
  }

  std::optional<Fix> commentFix() const {
    std::optional<uint32_t> start = sentenceStart();
    const std::vector<FlagValue> &hiders = call_.flags().commentPrefixes;
    auto hider = std::ranges::find_if(hiders, [](auto &prefix) { return prefix.text != "RUN"; });
    if (!start || hider == hiders.end())
      return std::nullopt;
    return Fix{fmt::format("Hide the line from FileCheck with `{}:`", hider->text),
               {{onLine(directive_.line, {*start, *start}), hider->text + ": "}}};
  }

  /// FileCheck rejects `CHECK-COUNT-2 nop`, though it skips other heads without a colon.
  std::optional<Fix> colonFix() const {
    std::string_view head = text_.slice(directive_.headRange());
    if (directive_.kind != Kind::BadCount || directive_.patternColumn == directive_.headEnd ||
        trailing(head, isDigit).find_first_not_of('0') == npos)
      return std::nullopt;
    Position end = directive_.headRange().end;
    return Fix{fmt::format("Write `{}:`", head), {{{end, end}, ":"}}, true};
  }

  /// For `[[nodiscard]]` or `[[1, 2], [3, 4]]`, which FileCheck rejects.
  std::optional<Fix> literalFixAt(Position position) const {
    for (const Piece &piece : pattern_.pieces) {
      std::string_view text = pattern_.slice(piece.span);
      bool isText = piece.kind == Piece::Kind::Broken ||
                    (piece.kind == Piece::Kind::Use && std::ranges::none_of(text, isUpper));
      if (isText && text.starts_with("[[") && text.size() > 2 && !isUpper(text[2]) &&
          !startsWithAny(text.substr(2), {"#", "@", "$"}) &&
          directive_.rangeOf(piece.span).touches(position))
        return literalFix(piece);
    }
    return std::nullopt;
  }

private:
  static Diagnostic warning(Range range, const char *code, std::string message, Fix fix) {
    return {.range = range,
            .severity = Severity::Warning,
            .code = code,
            .message = std::move(message),
            .fixes = {std::move(fix)}};
  }

  /// `[[gnu::cold]]`, as against `[[COLUMN::[0-9]+]]`.
  bool isScopedAttribute(const Piece &piece) const {
    if (piece.kind != Piece::Kind::Capture || piece.body.size() < 2 || piece.mention == none)
      return false;
    std::string_view body = pattern_.slice(piece.body);
    return body[0] == ':' && (isLetter(body[1]) || body[1] == '_') &&
           std::ranges::any_of(pattern_.nameOf(pattern_.mentions[piece.mention]), isLower);
  }

  Fix literalFix(const Piece &culprit) const {
    bool needsBlocks = std::ranges::any_of(pattern_.pieces, [&](const Piece &piece) {
      return piece.kind != Piece::Kind::Text && &piece != &culprit && !isScopedAttribute(piece);
    });
    if (needsBlocks)
      return {"Escape the brackets",
              {{directive_.rangeOf({culprit.span.begin, culprit.span.begin + 2}), "{{\\[\\[}}"}}};
    uint32_t colon = directive_.headEnd - 1;
    return {"Match the text as it is, with `{LITERAL}`",
            {{onLine(directive_.line, {colon, colon}), "{LITERAL}"}}};
  }

  /// Where the comment starts, if it has words before the directive.
  std::optional<uint32_t> sentenceStart() const {
    LineStart start = startOf(lead_);
    if (start.column == lead_.size())
      return std::nullopt;
    std::optional<uint32_t> column = start.inComment ? start.column : trailingComment(lead_);
    // A test without comments has its sentences bare.
    if (!column && looksLikeProse(lead_))
      column = start.column;
    if (!column)
      return std::nullopt;
    std::string_view words = lead_.substr(*column);
    // In a directive of another call, `COM:` would hide that one as well.
    std::string_view first = leading(words, isPrefixCharacter);
    if (words.substr(first.size()).starts_with(':') && std::ranges::none_of(first, isLower) &&
        !isRemark(first))
      return std::nullopt;
    if (std::ranges::none_of(words, isLetter) ||
        containsAny(words, {"{{", "//", "*/", "expected-"}))
      return std::nullopt;
    return column;
  }

  const Text &text_;
  const Call &call_;
  const Directive &directive_;
  const Pattern &pattern_;
  std::string_view lead_;
};

} // namespace

void lintDirective(const Text &text, const Call &call, const Directive &directive,
                   Diagnostics &diagnostics) {
  using Linter = DirectiveLinter;
  Linter linter(text, call, directive);
  for (auto lint :
       {&Linter::regexes, &Linter::brackets, &Linter::closer, &Linter::colon, &Linter::prose})
    if (std::optional<Diagnostic> diagnostic = (linter.*lint)())
      diagnostics.push_back(std::move(*diagnostic));
}

} // namespace filecheck::lints

void filecheck::addSlipFixes(const Document &document, Diagnostic &error) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    uint32_t index = checks.directiveAt(error.range.start);
    if (index == none)
      continue;
    lints::DirectiveLinter linter(document.text(), document.calls()[call],
                                  checks.directives[index]);
    if (auto fix = linter.colonFix())
      error.fixes.push_back(std::move(*fix));
    // The lint has the same fix.
    if (auto fix = linter.commentFix(); fix && !linter.prose())
      error.fixes.push_back(std::move(*fix));
    if (isOneOf(error.code, {"undefined-variable", "malformed-directive"}))
      if (auto fix = linter.literalFixAt(error.range.start))
        error.fixes.push_back(std::move(*fix));
    return;
  }
}
