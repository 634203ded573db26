#include "core/analysis/lints/decoy_lints.h"

#include "core/analysis/lints/codes.h"
#include "core/analysis/lints/words.h"
#include "core/analysis/wording.h"
#include "core/text/blanks.h"
#include "core/text/concat.h"

namespace filecheck::lints {
namespace {

/// An echo of another line is looked for among this many directives on either side.
constexpr uint32_t echoReach = 100;

class DecoyLinter {
public:
  DecoyLinter(const Trace &trace, size_t call, std::vector<Diagnostic> &diagnostics)
      : trace_(trace), call_(call), diagnostics_(diagnostics) {}

  void lintMatch(const Search &search, const Decoy &decoy) {
    if (decoy.kind == Decoy::Kind::Echo)
      return lintEcho(search, decoy);
    // Whoever writes a slash, or captures, means the path.
    const Pattern &pattern = trace_.patternOf(search);
    if (contains(pattern.text, "/") || !pattern.mentions.empty())
      return;
    add(search, search.match, code::matchInPath,
        concat("this matches inside the path ", quote(pathAt(decoy)),
               search.outcome == Outcome::Excluded ? ", so the verdict depends on where the test is"
                                                   : ", so it does not check the tool's result"));
  }

  void lintAbsence(const Search &search, const Decoy &decoy) {
    if (decoy.kind != Decoy::Kind::Path || !trace_.slice(decoy.span).starts_with('/') ||
        !std::ranges::all_of(trace_.patternOf(search).text, isLower))
      return;
    add(search, decoy.span, code::matchInPath,
        "this also searches the test's path, so it fails in a folder with that word in its name")
        .severity = Severity::Hint;
  }

private:
  std::string_view pathAt(const Decoy &decoy) const {
    std::string_view rest = trace_.text().bytes().substr(decoy.span.begin);
    return rest.substr(0, decoy.span.size() + 1 +
                              leading(rest.substr(decoy.span.size() + 1), isAlphanumeric).size());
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

  void lintEcho(const Search &search, const Decoy &decoy) {
    std::string echo = collapseBlanks(trim(trace_.slice(decoy.span)));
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
            concat("this matches the output's quotation of ", own ? "this very" : "another check",
                   " line", search.outcome == Outcome::Excluded ? "" : ", so it checks nothing"));
    const Pattern &pattern = trace_.patternOf(search);
    if (own && !pattern.mode.literal && leading(pattern.text, isAlphanumeric).size() > 1)
      diagnostic.fixes.push_back({"Keep the pattern from matching itself",
                                  {{trace_.directiveOf(search)->rangeOf({0, 1}),
                                    concat("{{", pattern.text.front(), "}}")}}});
  }

  const Trace &trace_;
  size_t call_;
  std::vector<Diagnostic> &diagnostics_;
};

} // namespace

void lintDecoys(const Trace &trace, size_t call, std::span<const Decoy> decoys,
                std::vector<Diagnostic> &diagnostics) {
  if (decoys.empty())
    return;
  DecoyLinter linter(trace, call, diagnostics);
  // Searches mostly move forwards, so the first decoy that ends after one is seldom another.
  size_t next = 0;
  for (const Search &search : trace.searches) {
    bool absent = search.outcome == Outcome::Absent;
    Span span = absent ? search.range : search.match;
    if (span.begin >= decoys.back().span.end)
      continue;
    if (decoys[next].span.end <= span.begin || (next > 0 && decoys[next - 1].span.end > span.begin))
      next = std::ranges::partition_point(
                 decoys, [&](const Decoy &decoy) { return decoy.span.end <= span.begin; }) -
             decoys.begin();
    const Decoy &decoy = decoys[next];
    if (span.end <= decoy.span.begin || span.empty() || !trace.directiveOf(search))
      continue;
    if (absent)
      linter.lintAbsence(search, decoy);
    else if ((search.outcome == Outcome::Matched || search.outcome == Outcome::Excluded) &&
             decoy.span.begin <= span.begin && span.end <= decoy.span.end)
      linter.lintMatch(search, decoy);
  }
}

} // namespace filecheck::lints
