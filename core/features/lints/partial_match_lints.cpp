// Checks that pass on a part of a number or a word, such as `12` on 128.
#include "core/features/lints/codes.h"
#include "core/features/lints/passes.h"
#include "core/ir/words.h"
#include "core/match/pattern_searcher.h"
#include "core/match/tokens.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace filecheck::lints {
namespace {

/// A word is looked for this far to each side of a match, and only so many words are.
constexpr uint32_t wordReach = 32 * 1024;
constexpr size_t maxWordsSought = 32;
constexpr size_t maxLikewise = 3;

bool isHexDigit(char c) { return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f'); }
bool isDottedNameByte(char c) { return isWordByte(c) || c == '.' || c == '$'; }

bool isZero(std::string_view number) { return number.find_first_not_of("#0x") == npos; }

/// A terminal's escape, such as `ESC[1;31m`, is no part of the word after it.
bool endsInColour(std::string_view text) {
  if (!text.ends_with('m'))
    return false;
  text.remove_suffix(1);
  text.remove_suffix(trailing(text, [](char c) { return isDigit(c) || c == ';'; }).size());
  return text.ends_with("\x1b[");
}

/// Finds the matches that end, or start, in the middle of a number or a word.
class PartialMatchLinter {
public:
  PartialMatchLinter(const Trace &trace, size_t call, const ir::FunctionIndex &functions,
                     Diagnostics &diagnostics)
      : trace_(trace), output_(trace.text().bytes()), call_(call), functions_(functions),
        diagnostics_(diagnostics) {}

  void lint(const Search &search) {
    if (!search.match.empty() && !lintEdge(search, true))
      lintEdge(search, false);
  }

private:
  /// A part, and the number that it is in.
  using Slip = std::pair<std::string_view, std::string_view>;

  bool splitsWord(uint32_t at) const {
    return at > 0 && at < output_.size() && isWordByte(output_[at - 1]) &&
           isWordByte(output_[at]) && !endsInColour(output_.substr(0, at));
  }

  /// As in `{{cmp.*, 3}}`, whose other parts are what is left open.
  static bool endsInNumber(std::string_view regex) {
    std::string_view digits = trailing(regex, isDigit);
    return !digits.empty() && !contains(regex, "|") &&
           regex.substr(0, regex.size() - digits.size()).ends_with(' ');
  }

  const Piece &pieceAt(const Search &search, bool atEnd) const {
    const Pattern &pattern = trace_.patternOf(search);
    return atEnd ? pattern.pieces.back() : pattern.pieces.front();
  }

  /// A wildcard at the edge is its author's choice, and so is a use of a capture that was cut too.
  bool isSpelledOut(const Search &search, bool atEnd) const {
    const Piece &piece = pieceAt(search, atEnd);
    if (piece.kind != Piece::Kind::Use)
      return !piece.wildcard || (atEnd && endsInNumber(trace_.patternOf(search).slice(piece.body)));
    std::optional<Span> value = trace_.spanOf(trace_.valuesOf(search)[piece.mention]);
    return !value || (!value->empty() && !splitsWord(atEnd ? value->end : value->begin));
  }

  bool lintEdge(const Search &search, bool atEnd) {
    uint32_t edge = atEnd ? search.match.end : search.match.begin;
    if (!splitsWord(edge) || !isSpelledOut(search, atEnd))
      return false;
    std::string_view before = output_.substr(0, edge), after = output_.substr(edge);
    Span whole{edge - static_cast<uint32_t>(trailing(before, isDottedNameByte).size()),
               edge + static_cast<uint32_t>(leading(after, isWordByte).size())};
    whole.begin -= whole.begin > 0 && contains("%@!#", output_.substr(whole.begin - 1, 1));
    Span part{std::max(whole.begin, search.match.begin), std::min(whole.end, search.match.end)};
    if (!atEnd && search.match.end > whole.end && isHeadOfLine(whole))
      return false;
    // A slip that is repeated is said once. Each wrong number is another slip, unless it was
    // captured.
    Slip slip;
    bool isUse = pieceAt(search, atEnd).kind == Piece::Kind::Use;
    bool isNumber = cutsNumber(whole, edge, atEnd);
    if (isNumber && whole.size() > part.size() + 1 && isAlsoForbidden(trace_.patternOf(search)))
      return false;
    if (isNumber)
      slip = {trace_.slice(part), isUse ? "" : trace_.slice(whole)};
    else if (isInNameOfItsFunction(search, whole))
      slip = {};
    else if (isOtherOpcode(part, whole) ||
             (!isAbbreviation(part, whole) && meansAnotherWord(search, part) &&
              (losesItsStart(part, whole) || isCallee(search, part) || matchesWholeLater(search))))
      slip = {trace_.slice(part), ""};
    else
      return false;

    const Directive &directive = *trace_.directiveOf(search);
    if (isExplained(directive))
      return true;
    Range range = directive.patternRange();
    std::string message = fmt::format("{} matches only a part of {}", quote(trace_.slice(part)),
                                      quote(trace_.slice(whole)));
    size_t index = slips_.try_emplace(slip, diagnostics_.size()).first->second;
    if (index == diagnostics_.size())
      diagnostics_.push_back({.range = range,
                              .severity = Severity::Warning,
                              .code = code::weakPartialMatch,
                              .message = std::move(message),
                              .outputNotes = {{{call_, trace_.originalRange(whole)}, "here"}}});
    else if (diagnostics_[index].notes.size() < maxLikewise)
      diagnostics_[index].notes.push_back({{range}, "likewise"});
    if (!directive.pattern->mode.literal) {
      std::vector<Fix> &fixes = diagnostics_[index].fixes;
      fixes.resize(1, {"Match only the whole word"});
      Position place = atEnd ? range.end : range.start;
      fixes.front().edits.push_back({{place, place}, atEnd ? "{{[[:>:]]}}" : "{{[[:<:]]}}"});
    }
    return true;
  }

  /// Assembly mentions a function several times before its code, and a test names a function after
  /// its point: `xsave` is then found in `test_xsave`.
  bool isInNameOfItsFunction(const Search &search, Span whole) const {
    auto openedBy = [&](Span span) {
      return functions_.openedBy(trace_.lineOf(span.begin), trace_.slice(span));
    };
    const ir::Function *function = openedBy(whole);
    const Search *previous = search.directive > 0 ? placeOf(trace_, search.directive - 1) : nullptr;
    return function && function->language == Language::Assembly && previous &&
           openedBy(previous->match) == function &&
           contains(function->name, trace_.patternOf(search).text) &&
           !contains(trace_.patternOf(search).text, trace_.slice(previous->match));
  }

  /// One who has a NOT for the same start of a number means the whole family.
  bool isAlsoForbidden(const Pattern &pattern) {
    if (!forbidden_) {
      forbidden_.emplace();
      for (const Directive &directive : trace_.checks->directives)
        if (directive.kind == Directive::Kind::Not && directive.pattern)
          forbidden_->insert(directive.pattern->text);
    }
    return forbidden_->contains(pattern.text);
  }

  bool isOtherOpcode(Span part, Span whole) const {
    return ir::longerOpcode(trace_.slice(part)) == trace_.slice(whole) &&
           output_.substr(0, whole.begin).ends_with(" = ");
  }

  /// One letter before a mnemonic, as in `daddiu`, is left out to serve for both widths.
  bool losesItsStart(Span part, Span whole) const {
    const ir::Function *function = functions_.at(trace_.lineOf(part.begin));
    return part.begin - whole.begin > (function && function->language == Language::Assembly);
  }

  bool isCallee(const Search &search, Span part) const {
    return output_[part.begin] == '@' && !trace_.slice(part).starts_with("@_") &&
           !trace_.directiveOf(search)->isTiedToLine() &&
           contains(trace_.patternOf(search).text, "call ");
  }

  /// Otherwise, the start of a word is short for it, on the line that its author meant.
  bool matchesWholeLater(const Search &search) const {
    constexpr int maxTries = 8;
    if (trace_.directiveOf(search)->isTiedToLine())
      return false;
    Span rest{search.match.end, std::min(search.range.end, search.match.end + wordReach)};
    for (int tries = 0; tries < maxTries; ++tries) {
      std::optional<Span> match = searchAgain(trace_, search.directive, rest);
      if (!match || (!splitsWord(match->begin) && !splitsWord(match->end)))
        return match.has_value();
      rest.begin = match->end;
    }
    return false;
  }

  /// An address, or a word such as `error:`. It is often written without its start.
  bool isHeadOfLine(Span whole) const {
    std::string_view before =
        trace_.slice({trace_.text().lineStart(trace_.lineOf(whole.begin)), whole.begin});
    return output_.substr(whole.end).starts_with(':') ||
           (trim(before).empty() && whole.size() >= 4 &&
            std::ranges::all_of(trace_.slice(whole), isHexDigit));
  }

  bool isAbbreviation(Span part, Span whole) const {
    std::string_view text = trace_.slice(part);
    std::string_view lead = trace_.slice({whole.begin, part.begin});
    std::string_view rest = trace_.slice({part.end, whole.end});
    // Padding, an object format's prefix, the size in `4xi32`, the first word of `FunctionType`, or
    // what a pass has put before a block's name.
    if (!lead.empty())
      return (output_.substr(whole.end).starts_with(':') && contains(lead.substr(1), ".")) ||
             lead.find_first_not_of('0') == npos || isOneOf(lead, {"_", "L", ".L"}) ||
             (isDigit(lead.front()) && lead.back() == 'x') ||
             (isLower(lead.back()) && isUpper(text.front()));
    // An opcode's suffix, a plural, a register's or a value's number, more zeros, or the last word.
    return (isLower(text.front()) && text != "ret") || rest == "s" ||
           (isUpper(text.front()) && (rest.front() == '_' || isLower(rest.front()))) ||
           (contains("%#", text.substr(0, 1)) && std::ranges::all_of(rest, isDigit)) ||
           isZero(trace_.slice(whole)) || (isLower(text.back()) && isUpper(rest.front()));
  }

  /// A match in a path, or a label in a longer name, has a lint of its own.
  bool isExplained(const Directive &directive) const {
    return std::ranges::any_of(
        std::span(diagnostics_).first(ofOthers_),
        [&](const Diagnostic &other) { return other.range == directive.patternRange(); });
  }

  /// Authors drop zeros, round fractions, and cut long constants, floats and mangled names short.
  bool cutsNumber(Span whole, uint32_t edge, bool atEnd) const {
    std::string_view before = trace_.slice({whole.begin, edge});
    bool isHex = before.starts_with("0x") && before.size() > 2;
    auto isFigure = isHex ? isHexDigit : isDigit;
    if (!isFigure(before.back()) || !isFigure(output_[edge]) ||
        containsAny(before, {"_Z", "$s", "0xK", "0xL", "0xM"}) || isInHexDump(whole))
      return false;
    std::string_view figures = trailing(before, isFigure);
    if (!atEnd)
      return figures.find_first_not_of('0') != npos;
    // Nobody shortens a constant by one digit.
    if ((figures.size() > (isHex ? 5 : 10) && whole.end > edge + 1) || isZero(trace_.slice(whole)))
      return false;
    std::string_view lead = before.substr(0, before.size() - figures.size());
    lead.remove_prefix(lead.starts_with('#'));
    return !lead.ends_with('.') || !isDigit(lead.front());
  }

  /// A dump groups its bytes in fours, whatever they mean.
  bool isInHexDump(Span whole) const {
    std::string_view line = trim(trace_.text().line(trace_.lineOf(whole.begin)));
    line.remove_prefix(line.starts_with("0x") ? 2 : 0);
    std::string_view address = leading(line, isHexDigit);
    return address.size() >= 4 && startsWithAny(line.substr(address.size()), {" ", ": "}) &&
           whole.size() == 8 && std::ranges::all_of(trace_.slice(whole), isHexDigit);
  }

  /// A part of a word is a slip if the output has that part as a word, on another line.
  bool meansAnotherWord(const Search &search, Span part) {
    const Directive &directive = *trace_.directiveOf(search);
    std::string_view word = trace_.slice(part);
    std::string_view line = trace_.text().line(trace_.lineOf(part.begin));
    // Labels often name a part of a function's name.
    std::string_view pattern = directive.pattern->text;
    bool namesFunction = directive.kind == Directive::Kind::Label &&
                         word == pattern.substr(0, pattern.size() - pattern.ends_with(':'));
    // A lone `ret` claims nothing, unless it ends the range of a NOT before all of the code.
    bool isIdle = pattern == "ret" &&
                  (search.directive == 0 || (&directive)[-1].kind != Directive::Kind::Not ||
                   !contains(line, " = alloca "));
    // Nor does the name of the only function.
    if (const std::vector<ir::Function> &all = functions_.all(); all.size() == 1)
      isIdle |=
          isOneOf(pattern.substr(pattern.starts_with('@')), {all[0].name, all[0].plainName()});
    if (namesFunction || isIdle || std::ranges::none_of(word, isLetter) ||
        containsWord(line, word.substr(word.starts_with('@')), isWordByte))
      return false;
    if (!words_.contains(word) && words_.size() < maxWordsSought)
      words_[word] = hasWord(
          output_.substr(part.begin - std::min(part.begin, wordReach), 2 * wordReach), word);
    // A function's counters and tables are named after it, as `__profc_f` is.
    return words_.contains(word) && words_[word] &&
           !(output_.substr(0, part.begin).ends_with('_') &&
             std::ranges::count(functions_.all(), word, &ir::Function::name) > 0);
  }

  /// Names of values and files, and the prose of comments, are not what a bare word is about.
  static bool hasWord(std::string_view text, std::string_view word) {
    return containsWord(text, word,
                        [](char c) { return isDottedNameByte(c) || contains("%@-/\"", {&c, 1}); });
  }

  const Trace &trace_;
  std::string_view output_;
  size_t call_;
  const ir::FunctionIndex &functions_;
  Diagnostics &diagnostics_;
  size_t ofOthers_ = diagnostics_.size();
  std::map<std::string_view, bool> words_;
  std::optional<std::set<std::string_view>> forbidden_;
  std::map<Slip, size_t> slips_; ///< To an index in `diagnostics_`.
};

} // namespace

void lintPartialMatches(const Trace &trace, size_t call, const ir::FunctionIndex &functions,
                        Diagnostics &diagnostics) {
  PartialMatchLinter linter(trace, call, functions, diagnostics);
  for (uint32_t index = 0; index < trace.lastSearch.size(); ++index)
    if (const Search *search = placeOf(trace, index); search && search->found())
      linter.lint(*search);
}

} // namespace filecheck::lints
