// Checks that are written for one function of the output, and match after its end.
#include "core/features/lints/codes.h"
#include "core/features/lints/passes.h"
#include "core/host/comments.h"
#include "core/match/tokens.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// No blank line, no code at the margin, and no start of a block comes between two directives.
bool areInOneParagraph(const Text &text, const Directive &first, const Directive &second) {
  for (uint32_t number = first.line + 1; number < second.line; ++number) {
    std::string_view line = text.line(number);
    if (trim(line).empty() ||
        ((!isBlank(line.front()) || trim(line).ends_with('{')) && !startOf(line).inComment))
      return false;
  }
  return true;
}

/// Whether a function calls a later one, perhaps by way of the few that follow it.
bool leadsTo(const Text &output, const ir::Function &caller, const ir::Function &callee) {
  constexpr ptrdiff_t maxBetween = 16;
  std::vector reached{&caller};
  auto isCalled = [&](const ir::Function &function) {
    return std::ranges::any_of(reached, [&](const ir::Function *user) {
      return containsWord(output.slice({{user->body, 0}, {user->end, 0}}), function.name,
                          isWordByte);
    });
  };
  for (const ir::Function *next = &caller + 1; next < &callee && next - &caller <= maxBetween;
       ++next)
    if (isCalled(*next))
      reached.push_back(next);
  return isCalled(callee);
}

/// A bare `define`, or one with a wildcard for the name, may have stopped at any function.
bool names(const Pattern &pattern, const ir::Function &function) {
  constexpr size_t minPart = 3;
  for (std::string_view rest = pattern.text; !rest.empty();) {
    std::string_view word = leading(rest, isAlphanumeric);
    if (word.size() >= minPart ? contains(function.name, word)
                               : !word.empty() && containsWord(function.name, word, isLetter))
      return true;
    rest.remove_prefix(std::max<size_t>(word.size(), 1));
  }
  return !std::ranges::all_of(pattern.mentions, &Mention::defines);
}

/// After a check of its last instruction or its brace, an author knows that a function is over.
bool isEndOf(const ir::Function &function, const Text &output, uint32_t line) {
  return function.language != Language::Assembly && line + 2 >= function.end &&
         (function.language != Language::Llvm ||
          startsWithAny(trim(output.line(line)), {"ret", "}", "br ", "unreachable", "resume "}));
}

/// Where a match is that has left `function`, or nothing if that is likely to be meant.
std::string describeStray(const Trace &trace, const Search &search, const Directive &opener,
                          const Directive &previous, const ir::Function &function,
                          const ir::FunctionIndex &functions) {
  uint32_t line = trace.lineOf(search.match.begin);
  std::string_view pattern = trace.patternOf(search).text;
  if (const ir::Function *other = functions.at(line)) {
    // A disassembly goes on from symbol to symbol, a bare symbol is about its spelling, and a
    // label is a place that its author goes to.
    bool isLoose = trace.text().line(other->line).ends_with(">:") ||
                   startsWithAny(pattern, {"\"?", "_Z"}) ||
                   (function.language == Language::Assembly && pattern.ends_with(':'));
    if (isLoose)
      return "";
    // An outlined part has its parent's name. Checks may also name the other function, look for a
    // use of this one, or follow a call into its callee.
    bool isOutlined =
        other->name.starts_with(".omp") ||
        (contains(other->name, function.name) &&
         (startsWithAny(other->name, {"__", "_Z", "?"}) || contains(other->name, ".")));
    auto spells = [&](const Pattern &own) {
      return containsWord(own.text, other->name, isWordByte);
    };
    bool follows = isOutlined || spells(*opener.pattern) || spells(*previous.pattern) ||
                   spells(trace.patternOf(search)) ||
                   containsAny(pattern, {fmt::format("@{}(", function.name),
                                         fmt::format(".L{}", function.name)}) ||
                   leadsTo(trace.text(), function, *other);
    return follows ? "" : "in " + quote(ir::symbolOf(*other));
  }
  std::string_view text = trace.text().line(line);
  if (function.language != Language::Llvm || search.match.begin == trace.text().lineStart(line))
    return "";
  if (text.starts_with("declare ") && !contains(pattern, "declare"))
    return "in a declaration";
  return isOneOf(pattern, {"}", "ret", "br"}) ? "outside any function" : "";
}

} // namespace

void lintStrayMatches(const Text &text, const Trace &trace, size_t call,
                      const ir::FunctionIndex &functions, Diagnostics &diagnostics) {
  // After a failure, where the next directives match is a guess.
  if (functions.all().empty() || !trace.failures.empty())
    return;
  const ir::Function *function = nullptr;
  const Directive *opener = nullptr, *previous = nullptr;
  uint32_t end = 0;
  bool isFinished = false;
  for (uint32_t index = 0; index < trace.lastSearch.size(); ++index) {
    const Directive &directive = trace.checks->directives[index];
    const Search *search = placeOf(trace, index);
    if (search && !directive.isOrdered() && search->match.begin >= end) {
      function = nullptr; // A DAG has moved on already.
    } else if (search && search->match.begin >= end) {
      const ir::Function *opened =
          functions.openedBy(trace.lineOf(search->match.begin), trace.slice(search->match));
      std::string_view pattern = directive.pattern->text;
      bool strays =
          function && !opened && directive.kind == Directive::Kind::Plain &&
          (pattern == "}" || (!isFinished && (isOneOf(pattern, {"ret", "ret void"}) ||
                                              areInOneParagraph(text, *previous, directive))));
      if (std::string place =
              strays ? describeStray(trace, *search, *opener, *previous, *function, functions) : "";
          !place.empty())
        diagnostics.push_back(
            {.range = directive.patternRange(),
             .severity = Severity::Warning,
             .code = code::weakOtherFunction,
             .message = fmt::format("this check is among those of {}, but it matches {}",
                                    quote(ir::symbolOf(*function)), place),
             .notes = {{{opener->patternRange()}, "the function's checks start here"}},
             .outputNotes = {{{call, trace.originalRange(search->match)}, "it matches here"}}});
      bool hasCode = opened && opened->body < opened->end;
      function = hasCode && names(*directive.pattern, *opened) ? opened : nullptr;
      opener = &directive;
      end = opened ? trace.text().lineStart(opened->end) : 0;
    }
    if (!search)
      continue;
    previous = &directive;
    isFinished = function && previous != opener &&
                 isEndOf(*function, trace.text(), trace.lineOf(search->match.begin));
  }
}

} // namespace filecheck::lints
