#include "core/edit/insertion.h"

#include "core/match/pattern_searcher.h"
#include "core/model/scope.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace filecheck {
namespace {

bool readsLineNumber(const Pattern &pattern) {
  return std::ranges::any_of(pattern.numbers, [](const NumericBlock &block) {
    return std::ranges::count(block.expression, Term::Kind::Line, &Term::kind) > 0;
  });
}

/// A line number in the output moves along with `@LINE` once the test has run again.
std::multiset<std::string_view> failingPatterns(const Trace &trace) {
  std::multiset<std::string_view> patterns;
  for (const Failure &failure : trace.failures)
    if (const Pattern &pattern = trace.patternOf(trace.searches[failure.search]);
        !readsLineNumber(pattern))
      patterns.insert(pattern.text);
  return patterns;
}

/// Whether lines come or go between a directive and the line that its `@LINE+n` stands for.
bool partsLineNumbers(const Trace &trace, std::span<const TextEdit> edits) {
  const CheckFile &checks = *trace.checks;
  for (const Search &search : trace.searches) {
    const Directive *directive = trace.directiveOf(search);
    if (!directive || !readsLineNumber(*directive->pattern))
      continue;
    for (const auto &number : evaluateNumbers(checks, search.directive, trace.valuesOf(search))) {
      int64_t target = 0;
      if (!number ||
          std::from_chars(&number->front(), &number->back() + 1, target).ec != std::errc())
        continue;
      int64_t own = directive->line;
      target += own - checks.lineNumber(*directive);
      for (const TextEdit &edit : edits)
        if (int64_t line = edit.range.start.line;
            std::min(own, target) < line && line <= std::max(own, target) &&
            std::ranges::count(edit.newText, '\n') != edit.range.end.line - line)
          return true;
    }
  }
  return false;
}

size_t countMalformed(const CheckFile &checks) {
  return std::ranges::count(checks.problems, Problem::Source::Directive, &Problem::source);
}

bool isNoWorse(const Analysis &before, const Analysis &after, size_t call) {
  const CallResult &old = before.results[call];
  const CallResult &now = after.results[call];
  if (countMalformed(after.document->checks(call)) > countMalformed(before.document->checks(call)))
    return false;
  if (before.document->calls()[call].negated)
    return old.status == now.status;
  return !old.recovered ||
         (now.recovered->complete &&
          std::ranges::includes(failingPatterns(*old.recovered), failingPatterns(*now.recovered)));
}

/// Patterns line up, and keep the output's indentation among themselves.
std::string render(const Insertion &insertion) {
  LineStyle style = insertion.style;
  uint32_t leastIndent = none;
  size_t widest = 0;
  for (const PrefixedLine &each : insertion.lines) {
    widest = std::max(widest, each.prefix.size() + each.line.suffix.size());
    if (!each.line.pattern.empty())
      leastIndent = std::min(leastIndent, each.line.indent);
  }
  if (insertion.lines.front().line.suffix.starts_with("-LABEL"))
    style.patternColumn = 0;
  auto column = std::max<uint32_t>(style.patternColumn, style.lead.size() + widest + 2);
  std::string text;
  for (const PrefixedLine &each : insertion.lines) {
    style.patternColumn = column + each.line.indent - std::min(leastIndent, each.line.indent);
    text += style.line(fmt::format("{}{}", each.prefix, each.line.suffix), each.line.pattern);
  }
  return text;
}

bool hitsItsTargets(const Analysis &after, const PrefixedLine &written, uint32_t line) {
  return std::ranges::all_of(written.targets, [&](std::pair<size_t, uint32_t> target) {
    const Trace &trace = *after.results[target.first].recovered;
    uint32_t index = trace.checks->firstFrom(line);
    if (index == trace.checks->firstFrom(line + 1))
      return false;
    const Search *search = placeOf(trace, index);
    return search && search->outcome == Outcome::Matched &&
           trace.lineOf(search->match.end) == target.second;
  });
}

} // namespace

bool canVouch(const Analysis &analysis, size_t call) {
  const CallResult &result = analysis.results[call];
  return result.recovered && !result.input.stale && !analysis.document->calls()[call].negated;
}

std::optional<Analysis> tryEdits(const Analysis &analysis, std::span<const TextEdit> edits,
                                 const std::stop_token &stop) {
  std::vector<CallOutput> outputs;
  outputs.reserve(analysis.results.size());
  for (const CallResult &result : analysis.results) {
    if (result.recovered && partsLineNumbers(*result.recovered, edits))
      return std::nullopt;
    outputs.push_back(result.input);
  }
  Analysis after = analyse(std::make_shared<Document>(analysis.document->edited(edits)), outputs,
                           {.previous = &analysis, .stop = stop});
  for (size_t call = 0; call < outputs.size(); ++call)
    if (stop.stop_requested() || !isNoWorse(analysis, after, call))
      return std::nullopt;
  return after;
}

std::optional<std::vector<TextEdit>> tryInsertions(const Analysis &analysis,
                                                   std::span<const Insertion> insertions,
                                                   std::span<const uint32_t> removals,
                                                   const std::stop_token &stop) {
  const Text &text = analysis.document->text();
  std::vector<TextEdit> edits;
  for (const Insertion &insertion : insertions)
    edits.push_back(insertLines(text, insertion.line, render(insertion)));
  for (uint32_t line : removals) {
    Range range{{line, 0}, text.positionOf(text.lineStart(line + 1))};
    if (edits.back().range.end == range.start)
      edits.back().range.end = range.end;
    else
      edits.push_back({range});
  }
  std::optional<Analysis> after = tryEdits(analysis, edits, stop);
  if (!after)
    return std::nullopt;

  uint32_t added = 0;
  for (size_t index = 0; index < insertions.size(); ++index) {
    Position start = edits[index].range.start;
    for (const PrefixedLine &written : insertions[index].lines)
      if (!hitsItsTargets(*after, written, start.line + (start.column > 0) + added++))
        return std::nullopt;
  }
  return edits;
}

} // namespace filecheck
