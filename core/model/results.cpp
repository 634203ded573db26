#include "core/model/results.h"

#include "core/match/trace.h"

#include <algorithm>

namespace filecheck {
namespace {

using State = DirectiveResult::State;

State stateOf(const CallResult &result, uint32_t directive) {
  if (result.trace->failureOfDirective(directive) ||
      result.recovered->failureOfDirective(directive))
    return State::Failed;
  uint32_t last = result.recovered->lastSearch[directive];
  Outcome outcome = last == none ? Outcome::Skipped : result.recovered->searches[last].outcome;
  return outcome == Outcome::Skipped ? State::NotJudged : State::Passed;
}

DirectiveResult::Match matchOf(const Trace &trace, const Search &search, bool failed) {
  DirectiveResult::Match match{trace.originalRange(search.match),
                               failed && search.outcome != Outcome::Matched};
  const Pattern &pattern = trace.patternOf(search);
  for (size_t index = 0; index < pattern.mentions.size(); ++index)
    if (auto span = trace.spanOf(trace.valuesOf(search)[index]);
        span && pattern.mentions[index].defines())
      match.captures.push_back(
          {pattern.nameOf(pattern.mentions[index]), trace.originalRange(*span)});
  return match;
}

} // namespace

std::vector<const Search *> finalSearches(const Trace &trace, uint32_t directive) {
  std::vector<const Search *> searches;
  bool repeats = trace.checks->directives[directive].count > 1;
  for (uint32_t index = trace.lastSearch[directive]; index != none;
       index = trace.searches[index].earlier)
    if (searches.empty() || (repeats && trace.searches[index].found()))
      searches.push_back(&trace.searches[index]);
  std::ranges::reverse(searches);
  return searches;
}

std::vector<DirectiveResult> resultsOf(const Analysis &analysis, size_t call, uint32_t firstLine,
                                       uint32_t endLine) {
  const CallResult &result = analysis.results[call];
  std::vector<DirectiveResult> results;
  if (!result.recovered)
    return results;
  const Trace &trace = *result.recovered;
  const CheckFile &checks = *trace.checks;
  for (uint32_t index = checks.firstFrom(firstLine), end = checks.firstFrom(endLine); index < end;
       ++index) {
    DirectiveResult &entry = results.emplace_back(
        DirectiveResult{index, checks.directives[index].range(), stateOf(result, index)});
    if (checks.directives[index].malformed)
      entry.state = State::NotJudged;
    for (const Search *search : finalSearches(trace, index))
      if (search->found() || search->outcome == Outcome::Assumed)
        entry.matches.push_back(matchOf(trace, *search, entry.state == State::Failed));
  }
  return results;
}

} // namespace filecheck
