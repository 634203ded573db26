#include "core/features/lints/sequence_lints.h"

#include "core/features/lints/codes.h"
#include "core/match/trace.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// A habit that is only a matter of taste needs pointing out a few times, not everywhere.
constexpr size_t maxHints = 10;
/// How far back a function's own label is looked for, which keeps the work linear.
constexpr uint32_t maxLabelsPerFunction = 16;
/// Definitions that are further apart in the output have nothing to do with each other.
constexpr uint32_t recaptureReach = 16 * 1024;

Role roleAt(const CheckFile &checks, Site site) {
  return roleOf(checks.pattern(site.pattern), site.in(checks));
}

const Piece &pieceAt(const CheckFile &checks, Site site) {
  return checks.pattern(site.pattern).pieces[site.in(checks).piece];
}

Range rangeAt(const CheckFile &checks, Site site) {
  return checks.directives[site.pattern].rangeOf(pieceAt(checks, site).span);
}

std::string_view nameAt(const CheckFile &checks, Site site) {
  return checks.pattern(site.pattern).nameOf(site.in(checks));
}

/// The label of the function that the use is in, if the definition is local to another.
uint32_t functionEntered(const CheckFile &checks, const Outline &outline,
                         const Outline::Crossing &crossing) {
  Role role = roleAt(checks, crossing.definition);
  if (role == Role::Other)
    return none;
  uint32_t home = outline.blockOf(crossing.definition.pattern);
  uint32_t here = outline.blockOf(crossing.use.pattern);
  const Pattern *homeLabel = home > 0 ? &checks.pattern(outline.labels[home - 1]) : nullptr;
  for (uint32_t block = here; block > home && here - block < maxLabelsPerFunction; --block)
    if (const Pattern &label = checks.pattern(outline.labels[block - 1]);
        startsFunction(label, role) && !mayNestIn(label, homeLabel))
      return outline.labels[block - 1];
  return none;
}

bool isSuspicious(const CheckFile &checks, const Outline &outline,
                  const Outline::Crossing &crossing) {
  return functionEntered(checks, outline, crossing) != none;
}

bool isSuspicious(const CheckFile &checks, const Outline &, const Outline::Recapture &recapture) {
  return roleAt(checks, recapture.second) == Role::Operand &&
         roleAt(checks, recapture.first) <= Role::Parameter;
}

bool touches(DirectiveSpan changed, Site site) {
  return changed.begin <= site.pattern && site.pattern < changed.end;
}
bool touches(DirectiveSpan changed, const Outline::Crossing &crossing) {
  return touches(changed, crossing.definition);
}
bool touches(DirectiveSpan changed, const Outline::Recapture &recapture) {
  return touches(changed, recapture.first) || touches(changed, recapture.second);
}

/// Judges the entries that `changed` touches, and keeps the earlier verdict on the others.
template <typename Entry>
std::vector<uint32_t> select(const CheckFile &checks, const Outline &outline,
                             const std::vector<Entry> &entries, std::span<const uint32_t> earlier,
                             DirectiveSpan changed) {
  std::vector<uint32_t> selected;
  for (uint32_t index = 0; index < entries.size(); ++index) {
    bool was = !earlier.empty() && earlier.front() == index;
    earlier = earlier.subspan(was);
    if (touches(changed, entries[index]) ? isSuspicious(checks, outline, entries[index]) : was)
      selected.push_back(index);
  }
  return selected;
}

Diagnostic describeAfterDags(const CheckFile &checks, uint32_t index, Severity severity,
                             std::string message) {
  return {checks.directives[index].headRange(),
          severity,
          code::afterDag,
          std::move(message),
          {{{checks.directives[index - 1].range()}, "the last DAG of the group"}}};
}

// The last DAG is usually the furthest, as its author means. Only an output can show otherwise.
void lintAfterDags(const CheckFile &checks, const Outline &outline,
                   std::vector<Diagnostic> &diagnostics) {
  for (uint32_t index :
       std::span(outline.afterDags).first(std::min(outline.afterDags.size(), maxHints)))
    if (!checks.directives[index].malformed)
      diagnostics.push_back(describeAfterDags(checks, index, Severity::Hint,
                                              "this follows whichever DAG of the group matches "
                                              "furthest, which need not be the last one"));
}

Diagnostic describeCrossing(const CheckFile &checks, const Outline &outline,
                            const Outline::Crossing &crossing) {
  const Directive &label = checks.directives[functionEntered(checks, outline, crossing)];
  std::string_view name = nameAt(checks, crossing.use);
  Diagnostic diagnostic{
      rangeAt(checks, crossing.use),
      Severity::Warning,
      code::crossLabelVariable,
      fmt::format("{} is not defined under {}, so it still has its value from an earlier function",
                  quote(name), quote(label.pattern->text)),
      {{{rangeAt(checks, crossing.definition)}, "defined here"}}};
  const Piece &capture = pieceAt(checks, crossing.definition);
  if (capture.kind == Piece::Kind::Capture &&
      checks.directives[crossing.use.pattern].kind != Directive::Kind::Not)
    diagnostic.fixes.push_back(
        {fmt::format("Capture {} here", quote(name)),
         {{diagnostic.range,
           std::string(checks.pattern(crossing.definition.pattern).slice(capture.span))}}});
  return diagnostic;
}

/// What a definition bound in the output.
std::optional<Span> valueAt(const Trace &trace, Site site) {
  uint32_t search = trace.lastSearch[site.pattern];
  if (search == none || trace.searches[search].outcome != Outcome::Matched)
    return std::nullopt;
  return trace.spanOf(trace.valuesOf(trace.searches[search])[site.mention]);
}

bool areRivals(const Trace &trace, Span first, Span second) {
  auto nameOf = [&](Span span) {
    std::string_view value = trace.slice(span);
    return value.substr(value.starts_with('%'));
  };
  return nameOf(first) != nameOf(second) && first.end <= second.begin &&
         second.begin - first.end < recaptureReach &&
         !containsAny(trace.slice({first.end, second.begin}), {"\ndefine ", "func @", "\nname:"});
}

} // namespace

Sequence sequenceOf(const CheckFile &checks, const Bindings &bindings) {
  return updateSequence(checks, {std::make_shared<Outline>(outlineOf(checks, bindings))},
                        {0, none});
}

Sequence updateSequence(const CheckFile &checks, const Sequence &previous, DirectiveSpan changed) {
  const Outline &outline = *previous.outline;
  auto label = std::ranges::lower_bound(outline.labels, changed.begin);
  bool changesLabel = label != outline.labels.end() && *label < changed.end;
  return {previous.outline,
          select(checks, outline, outline.crossings, previous.crossings,
                 changesLabel ? DirectiveSpan{0, changed.end} : changed),
          select(checks, outline, outline.recaptures, previous.recaptures, changed)};
}

void lintSequence(const CheckFile &checks, const Sequence &sequence,
                  std::vector<Diagnostic> &diagnostics) {
  const Outline &outline = *sequence.outline;
  lintAfterDags(checks, outline, diagnostics);
  for (uint32_t index : sequence.crossings)
    diagnostics.push_back(describeCrossing(checks, outline, outline.crossings[index]));
}

void lintFurthestDags(const Trace &trace, size_t call, const Outline &outline,
                      std::vector<Diagnostic> &diagnostics) {
  const CheckFile &checks = *trace.checks;
  auto matchOf = [&](uint32_t index) {
    uint32_t search = trace.lastSearch[index];
    return search != none && trace.searches[search].outcome == Outcome::Matched
               ? trace.searches[search].match
               : Span();
  };
  for (uint32_t index : outline.afterDags) {
    // A NEXT after a group, or a SAME that closes a list, usually does mean "after them all".
    const Directive &directive = checks.directives[index];
    if (directive.kind != Directive::Kind::Same ||
        startsWithAny(directive.pattern->text, {")", "}", "]", ">", "{{$}}"}))
      continue;
    uint32_t last = index - 1, furthest = last;
    for (uint32_t end = last; end > 0 && checks.directives[end - 1].kind == Directive::Kind::Dag;
         --end)
      if (matchOf(end - 1).end > matchOf(furthest).end)
        furthest = end - 1;
    if (matchOf(last).empty() ||
        trace.lineOf(matchOf(furthest).end) == trace.lineOf(matchOf(last).end))
      continue;
    Diagnostic &diagnostic = diagnostics.emplace_back(describeAfterDags(
        checks, index, Severity::Warning,
        fmt::format("this follows the DAG on line {}, which matches further on than the last one",
                    checks.directives[furthest].line + 1)));
    diagnostic.outputNotes = {{{call, trace.originalRange(matchOf(furthest))}, "it follows this"}};
  }
}

void lintRecaptures(const Trace &trace, size_t call, const Sequence &sequence,
                    std::vector<Diagnostic> &diagnostics) {
  const CheckFile &checks = *trace.checks;
  for (uint32_t index : sequence.recaptures) {
    const Outline::Recapture &recapture = sequence.outline->recaptures[index];
    std::optional<Span> first = valueAt(trace, recapture.first);
    std::optional<Span> second = valueAt(trace, recapture.second);
    if (!first || !second || !areRivals(trace, *first, *second))
      continue;
    std::string_view name = nameAt(checks, recapture.second);
    const Piece &piece = pieceAt(checks, recapture.second);
    Range range = rangeAt(checks, recapture.second);
    std::string use = fmt::format("{}{}]]", piece.kind == Piece::Kind::Number ? "[[#" : "[[", name);
    Diagnostic diagnostic{range,
                          Severity::Warning,
                          code::redefinedVariable,
                          fmt::format("this defines {} again, as {}; a use would require {}",
                                      quote(name), quote(trace.slice(*second)),
                                      quote(trace.slice(*first))),
                          {{{rangeAt(checks, recapture.first)}, "first defined here"}},
                          {{{call, trace.originalRange(*second)}, "the new value"}},
                          {{fmt::format("Use the earlier value: {}", quote(use)), {{range, use}}}}};
    if (!recapture.secondIsUsed && piece.kind == Piece::Kind::Capture && !piece.body.empty())
      diagnostic.fixes.push_back(
          {"Match any value, without a name",
           {{range, fmt::format("{{{{{}}}}}",
                                checks.pattern(recapture.second.pattern).slice(piece.body))}}});
    diagnostics.push_back(std::move(diagnostic));
  }
}

} // namespace filecheck::lints
