#include "core/features/lints/codes.h"
#include "core/features/lints/passes.h"
#include "core/model/wording.h"
#include "core/text/blanks.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// An echo of another line is looked for among this many directives on either side.
constexpr uint32_t echoReach = 100;

class IncidentalMatchLinter {
public:
  IncidentalMatchLinter(const Trace &trace, size_t call, Diagnostics &diagnostics)
      : trace_(trace), call_(call), diagnostics_(diagnostics) {}

  void lintMatch(const Search &search, const IncidentalText &incidental) {
    if (incidental.kind == IncidentalText::Kind::Echo)
      return lintEcho(search, incidental);
    // Whoever writes a slash, or captures, means the path.
    const Pattern &pattern = trace_.patternOf(search);
    if (contains(pattern.text, "/") || !pattern.mentions.empty())
      return;
    add(search, search.match, code::matchInPath,
        fmt::format("this matches inside the path {}{}", quote(pathAt(incidental)),
                    search.outcome == Outcome::Excluded
                        ? ", so the verdict depends on where the test is"
                        : ", so it does not check the tool's result"));
  }

  void lintAbsence(const Search &search, const IncidentalText &incidental) {
    if (incidental.kind != IncidentalText::Kind::Path ||
        !trace_.slice(incidental.span).starts_with('/') ||
        !std::ranges::all_of(trace_.patternOf(search).text, isLower))
      return;
    add(search, incidental.span, code::matchInPath,
        "this also searches the test's path, so it fails in a folder with that word in its name")
        .severity = Severity::Hint;
  }

private:
  std::string_view pathAt(const IncidentalText &incidental) const {
    std::string_view rest = trace_.text().bytes().substr(incidental.span.begin);
    return rest.substr(0,
                       incidental.span.size() + 1 +
                           leading(rest.substr(incidental.span.size() + 1), isAlphanumeric).size());
  }

  Diagnostic &add(const Search &search, Span place, const char *code, std::string message) {
    return diagnostics_.emplace_back(
        Diagnostic{.range = trace_.directiveOf(search)->patternRange(),
                   .severity = Severity::Warning,
                   .code = code,
                   .message = std::move(message),
                   .outputNotes = {{{call_, trace_.originalRange(place)}, "here"}}});
  }

  bool isEchoOf(uint32_t directive, std::string_view echo) const {
    return collapseBlanks(trim(trace_.checks->pattern(directive).text)) == echo;
  }

  void lintEcho(const Search &search, const IncidentalText &incidental) {
    std::string echo = collapseBlanks(trim(trace_.slice(incidental.span)));
    bool own = isEchoOf(search.directive, echo);
    bool quoted = own;
    uint32_t end = std::min(search.directive + echoReach, trace_.checks->firstImplicitNot());
    for (uint32_t other = search.directive - std::min(search.directive, echoReach);
         !quoted && other < end; ++other)
      quoted = isEchoOf(other, echo);
    if (!quoted)
      return;
    Diagnostic &diagnostic =
        add(search, search.match, code::matchInEcho,
            fmt::format("this matches the output's quotation of {} line{}",
                        own ? "this very" : "another check",
                        search.outcome == Outcome::Excluded ? "" : ", so it checks nothing"));
    const Pattern &pattern = trace_.patternOf(search);
    if (own && !pattern.mode.literal && leading(pattern.text, isAlphanumeric).size() > 1)
      diagnostic.fixes.push_back({"Keep the pattern from matching itself",
                                  {{trace_.directiveOf(search)->rangeOf({0, 1}),
                                    fmt::format("{{{{{}}}}}", pattern.text.front())}}});
  }

  const Trace &trace_;
  size_t call_;
  Diagnostics &diagnostics_;
};

} // namespace

void lintIncidentalMatches(const Trace &trace, size_t call,
                           std::span<const IncidentalText> incidentals, Diagnostics &diagnostics) {
  if (incidentals.empty())
    return;
  IncidentalMatchLinter linter(trace, call, diagnostics);
  // Searches mostly move forwards, so the first incidental text that ends after one is seldom
  // another.
  size_t next = 0;
  for (const Search &search : trace.searches) {
    bool absent = search.outcome == Outcome::Absent;
    Span span = absent ? search.range : search.match;
    if (span.begin >= incidentals.back().span.end)
      continue;
    if (incidentals[next].span.end <= span.begin ||
        (next > 0 && incidentals[next - 1].span.end > span.begin))
      next = std::ranges::partition_point(incidentals,
                                          [&](const IncidentalText &incidental) {
                                            return incidental.span.end <= span.begin;
                                          }) -
             incidentals.begin();
    const IncidentalText &incidental = incidentals[next];
    if (span.end <= incidental.span.begin || span.empty() || !trace.directiveOf(search))
      continue;
    if (absent)
      linter.lintAbsence(search, incidental);
    else if ((search.outcome == Outcome::Matched || search.outcome == Outcome::Excluded) &&
             incidental.span.begin <= span.begin && span.end <= incidental.span.end)
      linter.lintMatch(search, incidental);
  }
}

} // namespace filecheck::lints
