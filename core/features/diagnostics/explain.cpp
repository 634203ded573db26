#include "core/features/diagnostics/explainer.h"

#include "core/edit/wildcard_faults.h"
#include "core/match/near_misses.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

void notePrevious(Explainer &explainer) {
  if (explainer.failure.previous == none)
    return;
  const Search &previous = explainer.trace.searches[explainer.failure.previous];
  explainer.note(explainer.locate(previous), fmt::format("the match before ends on output line {}",
                                                         explainer.outputLine(previous.match.end)));
}

std::string explainWrongLine(Explainer &explainer) {
  const Search &search = explainer.search;
  uint32_t before = explainer.outputLine(search.range.begin);
  uint32_t distance = explainer.outputLine(search.match.begin) - before;
  explainer.result.diagnostic.range = explainer.directive->headRange();
  explainer.showOutput(search.match, "it matches here");
  notePrevious(explainer);
  if (explainer.directive->leads)
    return "it matches, but not on the first line";
  if (explainer.directive->kind == Kind::Same)
    return fmt::format("it matches {} after the match before, not on the same line",
                       counted(distance, "line"));
  if (distance == 0)
    return "it first matches on the same line as the match before, not on the next";
  std::optional<Span> inserted =
      lineAfter(explainer.trace.text().bytes(), search.range.begin, search.range.end);
  if (distance == 1 || !inserted)
    return "a lone carriage return before its match counts as another line";
  explainer.noteOutput(*inserted, "this comes first");
  std::string_view text = trim(explainer.trace.slice(*inserted));
  return fmt::format("it matches, but after {}{}{}", counted(distance - 1, "extra line"),
                     distance > 2 ? ", from " : ": ", text.empty() ? "an empty line" : quote(text));
}

std::string explainExcluded(Explainer &explainer) {
  const Trace &trace = explainer.trace;
  Span match = explainer.search.match;
  explainer.showOutput(match, "the excluded text");
  std::string message = fmt::format("found {}, which {} excludes", quote(trace.slice(match)),
                                    explainer.directive ? "this line" : "`--implicit-check-not`");
  if (!explainer.directive) {
    if (uint32_t previous = explainer.failure.previous; previous != none)
      explainer.note(explainer.locate(trace.searches[previous]), "it comes after this match");
    if (uint32_t next = explainer.failure.next; next != none)
      explainer.note(explainer.locate(trace.searches[next]), "it comes before this match");
  }
  std::string_view output = trace.text().bytes();
  Span word = match;
  while (!match.empty() && isWordByte(output[match.begin]) && !isTokenEdge(output, word.begin))
    --word.begin;
  while (!match.empty() && isWordByte(output[match.end - 1]) && !isTokenEdge(output, word.end))
    ++word.end;
  return word == match ? message
                       : fmt::format("{}; it is inside {}", message, quote(trace.slice(word)));
}

std::string explainUndefined(Explainer &explainer) {
  const std::vector<Mention> &mentions = explainer.pattern.mentions;
  size_t use = 0;
  while (mentions[use].role != Mention::Role::Use ||
         explainer.trace.valuesOf(explainer.search)[use].data())
    ++use;
  if (explainer.directive)
    explainer.result.diagnostic.range = explainer.directive->rangeOf(mentions[use].name);
  return fmt::format("{} has no value here", quote(explainer.pattern.nameOf(mentions[use])));
}

std::string explainEarlier(Explainer &explainer, Span earlier) {
  explainer.showOutput(earlier, "it matches here, too early");
  notePrevious(explainer);
  if (explainer.failure.previous == none)
    return "it matches only before the place where the search starts";
  const Search &previous = explainer.trace.searches[explainer.failure.previous];
  bool afterLabel = explainer.trace.directiveOf(previous)->kind == Kind::Label;
  return fmt::format("it matches only before the {}{}, on output line {}",
                     afterLabel ? "label on " : "match of ", explainer.nameOf(previous),
                     explainer.outputLine(previous.match.end));
}

std::string explainGreedy(Explainer &explainer, const GreedyWildcard &greedy) {
  explainer.showOutput(greedy.wanted, "it would match here");
  explainer.note(explainer.locate(greedy.search, greedy.piece.span), "this takes all that it can");
  return fmt::format("the {} on {} took too much: it has already matched {}",
                     quote(explainer.trace.patternOf(greedy.search).slice(greedy.piece.span)),
                     explainer.nameOf(greedy.search), quote(explainer.trace.slice(greedy.wanted)));
}

std::string explainLater(Explainer &explainer, Span later) {
  const Search &label = explainer.trace.searches[explainer.failure.next];
  uint32_t line = explainer.outputLine(label.match.begin);
  explainer.showOutput(later, "it matches here, outside its block");
  explainer.noteOutput(label.match, "the label matches here");
  explainer.note(explainer.locate(label),
                 fmt::format("this label ends the block, on output line {}", line));
  if (explainer.failure.cause != Cause::LabelEarly)
    return fmt::format(
        "not found in its block, which the label on {} ends; it matches only after that",
        explainer.nameOf(label));
  return fmt::format("the label on {} matches too early, in {}, and cuts this block short",
                     explainer.nameOf(label), quote(trim(explainer.trace.text().line(line - 1))));
}

/// For a DAG whose matches all belong to earlier ones of its group.
std::string explainTaken(Explainer &explainer, Span match) {
  const Trace &trace = explainer.trace;
  explainer.showOutput(match, "this is taken");
  for (uint32_t index = explainer.search.earlier; index-- > 0;) {
    const Search &other = trace.searches[index];
    if (other.outcome == Outcome::Matched && other.match.begin < match.end &&
        match.begin < other.match.end) {
      explainer.note(explainer.locate(other), "this DAG took the text first");
      return fmt::format("its match is taken by the DAG on {}, and there is no other",
                         explainer.nameOf(other));
    }
  }
  return "its match is taken by an earlier DAG, and there is no other";
}

std::string explainAbsence(Explainer &explainer) {
  const Trace &trace = explainer.trace;
  Span range = explainer.search.range;
  notePrevious(explainer);
  if (auto line = requiredLine(trace.text().bytes(), *explainer.directive, range)) {
    explainer.showOutput(*line, "it must match here");
    if (explainer.directive->kind == Kind::Same)
      return fmt::format("not found in the rest of the line, {}",
                         line->empty() ? "which is empty" : quote(trace.slice(*line)));
    if (explainer.directive->kind == Kind::Empty)
      return "the next line is not empty";
    return explainer.failure.cause == Cause::Dropped
               ? "not found: the output goes on without this line"
               : "not found: the next line is something else";
  }
  uint32_t first = explainer.outputLine(range.begin);
  uint32_t last = explainer.outputLine(range.end - !range.empty());
  std::optional<Span> next = lineAfter(trace.text().bytes(), range.begin, range.end);
  explainer.showOutput(range.begin > 0 && next ? *next : Span{range.begin, range.begin},
                       "the search starts here");
  explainer.result.evidence = fmt::format("searched from {}", explainer.result.evidence);
  return first >= last ? fmt::format("not found in the rest of output line {}", first)
                       : fmt::format("not found in output lines {} to {}", first, last);
}

std::string explainNotFound(Explainer &explainer) {
  const Trace &trace = explainer.trace;
  const Failure &failure = explainer.failure;
  const Search *earlier =
      explainer.search.earlier == none ? nullptr : &trace.searches[explainer.search.earlier];
  if (earlier && explainer.directive->count > 1) {
    size_t found = 0;
    for (uint32_t index = explainer.search.earlier; index != none;
         index = trace.searches[index].earlier)
      ++found;
    explainer.showOutput(earlier->match, "the last match");
    return fmt::format("found only {} of {}", found, explainer.directive->count);
  }
  // What is nearly on its own line is the better guess for any directive but a SAME.
  if (explainer.directive->kind == Kind::Same ||
      (!failure.nearMiss && !explainer.directive->isTiedToLine()))
    if (std::optional<GreedyWildcard> greedy = findGreedyWildcard(trace, failure))
      return explainGreedy(explainer, *greedy);
  if (failure.nearMiss && !failure.nearMiss->differences.empty()) {
    explainDifferences(explainer);
    return explainer.result.diagnostic.message;
  }
  if (earlier && earlier->outcome == Outcome::Overlapped)
    return explainTaken(explainer, earlier->match);
  if (earlier && explainer.directive->kind == Kind::Label) {
    explainer.showOutput(earlier->match, "the label matches here");
    notePrevious(explainer);
    return "the directive before this label has matched the label's own text";
  }
  bool mayBeElsewhere =
      failure.cause != Cause::Dropped && failure.cause != Cause::Replaced && failure.clues;
  if (mayBeElsewhere && failure.clues->later && failure.next != none &&
      (failure.cause == Cause::LabelEarly || !failure.clues->earlier))
    return explainLater(explainer, *failure.clues->later);
  if (mayBeElsewhere && failure.clues->earlier)
    return explainEarlier(explainer, *failure.clues->earlier);
  return explainAbsence(explainer);
}

std::pair<std::string_view, std::string> codeAndMessage(Explainer &explainer) {
  switch (explainer.search.outcome) {
  case Outcome::WrongLine:
    // A match further down can be chance, when the line that it should be on has changed.
    if (Cause cause = explainer.failure.cause;
        cause == Cause::Changed || cause == Cause::Dropped || cause == Cause::Replaced)
      return {"no-match", explainNotFound(explainer)};
    return {"wrong-line", explainWrongLine(explainer)};
  case Outcome::Excluded:
    return {"excluded-match", explainExcluded(explainer)};
  case Outcome::Undefined:
    return {"undefined-variable", explainUndefined(explainer)};
  case Outcome::Overflow:
    return {"bad-arithmetic",
            fmt::format("{}an expression divides by zero, or is negative without the format `%d`",
                        explainer.pattern.mode.dialect->has64BitNumbers
                            ? "a number is above 64 bits, or "
                            : "")};
  case Outcome::TooExpensive:
    return {"too-expensive", "this pattern takes too long to match, so there is no verdict"};
  default:
    return {"no-match", explainNotFound(explainer)};
  }
}

} // namespace

Explanation explain(const Document &document, size_t call, const Trace &trace,
                    const Failure &failure) {
  Explainer explainer{document, call, trace, failure};
  Diagnostic &diagnostic = explainer.result.diagnostic;
  // A flag in another file cannot carry this document's diagnostic.
  Location location = explainer.locate(explainer.search);
  if (!location.file.empty()) {
    uint32_t neighbour = failure.next != none ? failure.next : failure.previous;
    explainer.note(location, "the flag");
    location = neighbour != none ? explainer.locate(trace.searches[neighbour])
                                 : Location{document.text().lineRange(0)};
  }
  diagnostic.range = location.range;
  auto [code, message] = codeAndMessage(explainer);
  diagnostic.code = code;
  diagnostic.message = std::move(message);
  return std::move(explainer.result);
}

} // namespace filecheck
