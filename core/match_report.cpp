#include "core/match_report.h"

#include "core/features/diagnostics/explain.h"

#include <algorithm>

namespace filecheck {
namespace {

void addProblems(const CheckFile &checks, MatchReport &report) {
  for (const Problem &problem : checks.problems) {
    bool inFile = problem.source == Problem::Source::Directive;
    report.errors.push_back(
        {inFile ? checks.directives[problem.index].line + 1 : 0, problem.message});
    if (problem.status == 1 && checks.refusal() == 1)
      break; // FileCheck exits on the spot.
  }
}

void addFailures(const Analysis &analysis, MatchReport &report) {
  const CallResult &result = analysis.results.front();
  for (const Failure &failure : result.trace->failures) {
    const Search &search = result.trace->searches[failure.search];
    const Directive *directive = result.trace->directiveOf(search);
    // The recovered trace knows more about the same failure.
    const Failure *richer =
        directive ? result.recovered->failureOfDirective(search.directive) : nullptr;
    Explanation explanation = richer ? explain(*analysis.document, 0, *result.recovered, *richer)
                                     : explain(*analysis.document, 0, *result.trace, failure);
    report.errors.push_back({directive ? directive->line + 1 : 0, explanation.diagnostic.message});
  }
}

MatchReport::Match describe(const Trace &trace, const Search &search) {
  MatchReport::Match match{trace.directiveOf(search)->line + 1,
                           trace.lineOf(search.match.begin) + 1,
                           std::string(trace.slice(search.match))};
  const Pattern &pattern = trace.patternOf(search);
  for (size_t index = 0; index < pattern.mentions.size(); ++index)
    if (const Mention &mention = pattern.mentions[index]; mention.defines())
      match.captures.push_back(
          {std::string(pattern.nameOf(mention)), std::string(trace.valuesOf(search)[index])});
  return match;
}

void addMatches(const Trace &trace, MatchReport &report) {
  for (const Search &search : trace.searches) {
    bool isLabelAgain = search.earlier != none &&
                        trace.directiveOf(search)->kind == Directive::Kind::Label &&
                        trace.searches[search.earlier].match == search.match;
    if (search.outcome == Outcome::Matched && !isLabelAgain)
      report.matches.push_back(describe(trace, search));
  }
  std::ranges::stable_sort(report.matches, {}, &MatchReport::Match::line);
}

} // namespace

MatchReport reportOf(const Analysis &analysis) {
  const CommandLine &commandLine = analysis.document->calls().front().commandLine;
  const CheckFile &checks = analysis.document->checks(0);
  const CallResult &result = analysis.results.front();
  MatchReport report{result.status.value_or(2)};
  if (commandLine.error)
    report.errors.push_back({0, commandLine.error->message});
  else if (report.status != 0)
    addProblems(checks, report);
  if (!result.trace || checks.refusal())
    return report;

  if (result.input.output->original().size() == 0 && !checks.flags.allowEmpty) {
    report.errors.push_back({0, "the input is empty, which needs `--allow-empty`"});
  } else {
    addFailures(analysis, report);
    addMatches(*result.trace, report);
  }
  return report;
}

MatchReport matchText(std::string checks, std::string input, std::vector<std::string> flags) {
  flags.insert(flags.begin(), "checks");
  Call call{.commandLine = parseCommandLine(flags, PrintingFlags::Ignore)};
  auto document = std::make_shared<Document>(std::make_shared<Text>(std::move(checks)),
                                             std::vector{std::move(call)});
  std::vector<CallOutput> outputs{{std::make_shared<Output>(std::move(input))}};
  return reportOf(analyse(document, outputs));
}

} // namespace filecheck
