#include "core/features/repair/failure_causes.h"

#include "core/edit/pattern_comparison.h"
#include "core/edit/pattern_text.h"
#include "core/edit/wildcard_faults.h"
#include "core/features/repair/output_searcher.h"
#include "core/model/wording.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

/// Compares the pattern with itself, once the output's text is put in wherever the two differ.
std::vector<EditCause> causesOfNearMiss(const Document &document,
                                        const repairing::OutputSearcher &searcher,
                                        const Directive &directive, const Alignment &nearMiss) {
  const Pattern &pattern = *directive.pattern;
  std::string operation =
      operationOf(searcher.output().line(searcher.trace().lineOf(nearMiss.match.begin)));
  if (const Difference *gone = findGoneText(pattern, nearMiss, searcher.output().bytes()))
    return {{EditClass::Changed,
             fmt::format("{} is gone from {}", quote(pattern.slice(gone->pattern)), operation)}};
  std::string text;
  uint32_t done = 0;
  for (auto [old, found] : nearMiss.differences) {
    text += pattern.slice({done, old.begin});
    text += PatternText(document).text(searcher.slice(found)).finish();
    done = old.end;
  }
  Directive literal = searcher.withPattern(directive, text + pattern.text.substr(done));
  if (literal.malformed)
    return {};
  return PatternComparer().compare(pattern, *literal.pattern, operation, directive.line).causes;
}

bool isNowhere(const Failure &failure) {
  return failure.cause == Cause::Dropped || failure.cause == Cause::Replaced ||
         (failure.clues && !failure.clues->earlier && failure.cause != Cause::LabelEarly);
}

} // namespace

std::map<uint32_t, std::vector<EditCause>> causesOfFailures(const Analysis &analysis) {
  std::map<uint32_t, std::vector<EditCause>> causes;
  for (const CallResult &result : analysis.results) {
    if (result.status != 1 || !result.recovered)
      continue;
    const Trace &trace = *result.recovered;
    repairing::OutputSearcher searcher(trace);
    for (const Failure &failure : trace.failures) {
      const Search &search = trace.searches[failure.search];
      const Directive *directive = trace.directiveOf(search);
      bool isMissing = search.outcome == Outcome::NotFound ||
                       (search.outcome == Outcome::WrongLine && failure.cause != Cause::Displaced);
      if (!directive || !isMissing || search.earlier != none || causes.contains(directive->line))
        continue;
      bool continues = directive->kind == Directive::Kind::Same && search.directive > 0;
      auto head = continues ? causes.find(directive[-1].line) : causes.end();
      if (failure.nearMiss && !failure.nearMiss->differences.empty())
        causes[directive->line] =
            causesOfNearMiss(*analysis.document, searcher, *directive, *failure.nearMiss);
      else if (head != causes.end())
        causes[directive->line] = head->second;
      else if (isNowhere(failure) && !findGreedyWildcard(trace, failure))
        causes[directive->line] = {lineIsGone(*directive->pattern)};
    }
  }
  return causes;
}

} // namespace filecheck
