#include "server/cli/match_report.h"

#include "core/analysis/explain.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace filecheck {
namespace {

using Json = nlohmann::ordered_json;

Json error(uint32_t line, std::string_view message) {
  return {{"line", line}, {"message", message}};
}

std::string print(Json errors, Json matches) {
  return Json{{"errors", std::move(errors)}, {"matches", std::move(matches)}}.dump(
      -1, ' ', false, Json::error_handler_t::replace);
}

Json problemsOf(const CheckFile &checks) {
  Json errors = Json::array();
  for (const Problem &problem : checks.problems) {
    bool inFile = problem.source == Problem::Source::Directive;
    errors.push_back(
        error(inFile ? checks.directives[problem.index].line + 1 : 0, problem.message));
    if (problem.status == 1 && checks.refusal() == 1)
      break; // FileCheck exits on the spot.
  }
  return errors;
}

Json failuresOf(const Analysis &analysis) {
  const CallResult &result = analysis.results.front();
  Json errors = result.status == 0 ? Json::array() : problemsOf(*result.trace->checks);
  for (const Failure &failure : result.trace->failures) {
    const Search &search = result.trace->searches[failure.search];
    const Directive *directive = result.trace->directiveOf(search);
    // The recovered trace knows more about the same failure.
    const Failure *richer =
        directive ? result.recovered->failureOfDirective(search.directive) : nullptr;
    Explanation explanation =
        explain(*analysis.document, 0, richer ? *result.recovered : *result.trace,
                richer ? *richer : failure);
    errors.push_back(error(directive ? directive->line + 1 : 0, explanation.diagnostic.message));
  }
  return errors;
}

Json matchesOf(const Trace &trace) {
  std::vector<const Search *> searches;
  for (const Search &search : trace.searches) {
    bool isLabelAgain = search.earlier != none &&
                        trace.directiveOf(search)->kind == Directive::Kind::Label &&
                        trace.searches[search.earlier].match == search.match;
    if (search.outcome == Outcome::Matched && !isLabelAgain)
      searches.push_back(&search);
  }
  std::ranges::stable_sort(searches, {}, &Search::directive);

  Json matches = Json::array();
  for (const Search *search : searches) {
    const Pattern &pattern = trace.patternOf(*search);
    Json captures = Json::object();
    for (size_t index = 0; index < pattern.mentions.size(); ++index)
      if (pattern.mentions[index].defines())
        captures[std::string(pattern.nameOf(pattern.mentions[index]))] =
            trace.valuesOf(*search)[index];
    matches.push_back({{"line", trace.directiveOf(*search)->line + 1},
                       {"inputLine", trace.lineOf(search->match.begin) + 1},
                       {"text", trace.slice(search->match)},
                       {"captures", std::move(captures)}});
  }
  return matches;
}

} // namespace

std::string matchReport(const Analysis &analysis) {
  if (const CheckFile &checks = analysis.document->checks(0); checks.refusal())
    return print(problemsOf(checks), Json::array());
  return print(failuresOf(analysis), matchesOf(*analysis.results.front().trace));
}

std::string matchReport(std::string_view message) {
  return print(Json::array({error(0, message)}), Json::array());
}

} // namespace filecheck
