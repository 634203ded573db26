// Fixes for a line that passes, but matches other text than its author meant.
#include "core/features/repair/proposals.h"

#include "core/edit/line_edits.h"
#include "core/edit/wildcard_faults.h"
#include "core/features/repair/rewording.h"
#include "core/match/near_misses.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

constexpr int matchesToTry = 50;

/// A use that found `wanted`, and the definition that gave it another value.
struct Disagreement {
  const Search &definer;
  const Directive &directive;
  uint32_t mention;
  std::string_view wanted;
};

Alternatives tighterCaptures(const RepairContext &context, const Disagreement &use) {
  const Pattern &pattern = *use.directive.pattern;
  const Mention &mention = pattern.mentions[use.mention];
  std::string_view value = context.searcher.trace().valuesOf(use.definer)[use.mention];
  Span body = pattern.pieces[mention.piece].body;
  Alternatives fixes;
  if (value.starts_with(use.wanted) || value.ends_with(use.wanted))
    for (std::string &regex : tighterRegexes(pattern.slice(body), use.wanted))
      fixes.push_back({fmt::format("Capture {} with {} on line {}", quote(pattern.nameOf(mention)),
                                   quote(regex), use.directive.line + 1),
                       {{use.directive.rangeOf(body), regex}}});
  return fixes;
}

/// Adds to a pattern the text that follows the match that was meant, until it tells the two apart.
Alternatives longerDefinitions(RepairContext &context, const Disagreement &use) {
  const Trace &trace = context.searcher.trace();
  std::span<const std::string_view> read = trace.valuesOf(use.definer);
  std::optional<Hit> meant = Hit{use.definer.match};
  for (int tries = 0; meant && (tries == 0 || meant->values[use.mention] != use.wanted); ++tries)
    meant = tries == matchesToTry
                ? std::nullopt
                : context.searcher.search(use.directive, {meant->match.end, use.definer.range.end},
                                          {read.begin(), read.end()});
  if (!meant || use.directive.pattern->mode.literal)
    return {};
  std::string_view output = trace.text().bytes();
  std::string_view rest =
      trace.slice({meant->match.end, context.searcher.line(trace.lineOf(meant->match.end)).end});
  uint32_t same =
      std::ranges::mismatch(rest, output.substr(use.definer.match.end)).in1 - rest.begin();
  if (same == rest.size())
    return {};
  std::string more =
      context.writer.write({meant->match.end, meant->match.end + tokenEnd(rest, same)}, false);
  Position end = use.directive.patternRange().end;
  return {{fmt::format("Add {} to line {}, so that it captures {}", quote(trim(more)), end.line + 1,
                       quote(use.wanted)),
           {{{end, end}, more}}}};
}

/// Adds to a label the text before, or else after, the match that was meant.
Alternatives longerLabels(RepairContext &context, const Failure &failure) {
  const Trace &trace = context.searcher.trace();
  const Directive &label = *trace.directiveOf(trace.searches[failure.next]);
  std::optional<Hit> meant =
      context.search(label, {failure.clues->later->end, trace.text().size()});
  if (!meant || label.pattern->mode.literal)
    return {};
  Span line = context.writer.contentOf(trace.lineOf(meant->match.begin));
  Alternatives fixes;
  auto add = [&](Span text, Position place) {
    if (text.begin >= text.end)
      return;
    std::string more = escapePattern(context.document, trace.slice(text));
    fixes.push_back(
        {fmt::format("Add {} to the label on line {}", quote(trim(more)), label.line + 1),
         {{{place, place}, more}}});
  };
  add({line.begin, meant->match.begin}, label.patternRange().start);
  add({meant->match.end, line.end}, label.patternRange().end);
  return fixes;
}

} // namespace

std::optional<Fix> tightenGreedyWildcard(OutputSearcher &searcher, const Failure &failure) {
  std::optional<GreedyWildcard> greedy = findGreedyWildcard(searcher.trace(), failure);
  if (!greedy)
    return std::nullopt;
  const Directive &directive = *searcher.trace().directiveOf(greedy->search);
  const Pattern &pattern = *directive.pattern;
  Span body = greedy->piece.body;
  std::span<const std::string_view> values = searcher.trace().valuesOf(greedy->search);
  for (std::string &regex : tighterRegexes(pattern.slice(body), "")) {
    Directive tighter = searcher.withPattern(
        directive, std::string(pattern.text).replace(body.begin, body.size(), regex));
    std::optional<Hit> hit =
        searcher.search(tighter, greedy->search.match, {values.begin(), values.end()});
    if (hit && hit->match.end <= greedy->wanted.begin)
      return Fix{fmt::format("Change {} to {} on line {}", quote(pattern.slice(body)), quote(regex),
                             directive.line + 1),
                 {{directive.rangeOf(body), regex}}};
  }
  return std::nullopt;
}

std::vector<Alternatives> proposeFixesElsewhere(RepairContext &context, const Failure &failure) {
  if (failure.cause == Cause::LabelEarly)
    return {longerLabels(context, failure)};
  if (std::optional<Fix> fix = tightenGreedyWildcard(context.searcher, failure))
    return {{std::move(*fix)}};
  if (!failure.nearMiss)
    return {};
  const Trace &trace = context.searcher.trace();
  const Search &search = trace.searches[failure.search];
  const Pattern &pattern = trace.patternOf(search);
  std::vector<std::string_view> found =
      valuesFrom(pattern, *failure.nearMiss, trace.text().bytes());
  std::vector<Alternatives> proposals;
  for (size_t at = 0; at < found.size(); ++at) {
    if (pattern.mentions[at].role != Mention::Role::Use || failure.definers[at] == none ||
        found[at].empty() || found[at] == trace.valuesOf(search)[at])
      continue;
    const Search &definer = trace.searches[failure.definers[at]];
    const Directive *directive = trace.directiveOf(definer);
    for (uint32_t mention = 0; directive && definer.outcome == Outcome::Matched &&
                               mention < directive->pattern->mentions.size();
         ++mention) {
      if (const Mention &other = directive->pattern->mentions[mention];
          other.defines() && other.variable == pattern.mentions[at].variable) {
        Disagreement use{definer, *directive, mention, found[at]};
        proposals.push_back(tighterCaptures(context, use));
        proposals.push_back(longerDefinitions(context, use));
      }
    }
  }
  return proposals;
}

} // namespace filecheck::repairing
