// Puts into words how a pattern differs from the line that it nearly matches.
#include "core/features/diagnostics/explainer.h"

#include "core/edit/wildcard_faults.h"
#include "core/match/near_misses.h"
#include "core/match/pattern_searcher.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr size_t differencesInMessage = 3;
constexpr int rivalMatchesToTry = 50;

/// The block that makes up a whole difference, if one does.
const Piece *blockAt(const Pattern &pattern, Span span) {
  auto piece = std::ranges::find(pattern.pieces, span, &Piece::span);
  return piece == pattern.pieces.end() || piece->kind == Piece::Kind::Text ? nullptr : &*piece;
}

/// Text that only the output has is marked on the character that it comes before.
Span visible(const Pattern &pattern, Span span) {
  if (!span.empty())
    return span;
  return span.end < pattern.text.size() ? Span{span.begin, tokenEnd(pattern.text, span.begin)}
                                        : Span{span.begin - 1, span.end};
}

/// Whether a DAG that defined a variable has another match, which gives it the value `wanted`.
bool hasRivalMatch(const Trace &trace, const Search &definer, size_t mention,
                   std::string_view wanted) {
  PatternSearcher searcher(*trace.checks, trace.text().bytes());
  std::span<const std::string_view> read = trace.valuesOf(definer);
  std::vector<std::string_view> values(read.begin(), read.end());
  Span range{definer.match.end, definer.range.end};
  for (int tries = 0; tries < rivalMatchesToTry && !range.empty(); ++tries) {
    auto result = searcher.search(definer.directive, range, values);
    if (result.outcome != Outcome::Matched || values[mention] == wanted)
      return result.outcome == Outcome::Matched;
    range.begin = std::max(result.match.end, range.begin + 1);
  }
  return false;
}

/// Points at where a used variable got its value, and returns what is odd about that, if anything.
std::string blameDefinition(Explainer &explainer, uint32_t use, std::string_view found) {
  const Trace &trace = explainer.trace;
  const Mention &mention = explainer.pattern.mentions[use];
  if (explainer.failure.definers[use] == none)
    return {};
  const Search &definer = trace.searches[explainer.failure.definers[use]];
  const std::vector<Mention> &mentions = trace.patternOf(definer).mentions;
  auto definition = std::find_if(mentions.rbegin(), mentions.rend(), [&](const Mention &other) {
    return other.variable == mention.variable && other.defines();
  });
  if (definition == mentions.rend())
    return {};

  std::string name = quote(explainer.pattern.nameOf(mention));
  std::string_view value = trace.valuesOf(explainer.search)[use];
  explainer.note(explainer.locate(definer, definition->name),
                 fmt::format("{} is bound to {} here", name, quote(value)));
  if (auto span = trace.spanOf(value))
    explainer.noteOutput(*span, fmt::format("{} was captured here", name));
  const Directive *source = trace.directiveOf(definer);
  if (found.empty() || !source)
    return {};
  if (explainer.failure.nearMiss->differences.size() == 1)
    explainer.result.root = {source->line, fmt::format("{}{}", name, found)};
  if (valueEnd(value, 0) < value.size() && (value.starts_with(found) || value.ends_with(found)))
    return fmt::format("; the capture on {} took too much", explainer.nameOf(definer));
  if (source->kind == Directive::Kind::Dag &&
      hasRivalMatch(trace, definer, mentions.rend() - definition - 1, found))
    return fmt::format(
        "; the DAG on {} took its first match, and {} = {} from a later one would pass",
        explainer.nameOf(definer), name, quote(found));
  return {};
}

std::string describe(Explainer &explainer, const Difference &difference) {
  const Pattern &pattern = explainer.pattern;
  std::string_view found = explainer.trace.slice(difference.output);
  if (difference.pattern.empty())
    return fmt::format("found an extra {}", quote(found));

  std::string expected = quote(pattern.slice(difference.pattern));
  std::string blame;
  const Piece *block = blockAt(pattern, difference.pattern);
  std::span<const std::string_view> values = explainer.trace.valuesOf(explainer.search);
  if (block && block->kind == Piece::Kind::Use && values[block->mention].data()) {
    expected = fmt::format("{} (the value of {})", quote(values[block->mention]),
                           quote(pattern.nameOf(pattern.mentions[block->mention])));
    blame = blameDefinition(explainer, block->mention, found);
  } else if (block && block->kind == Piece::Kind::Number && !block->wildcard) {
    auto numbers = evaluateNumbers(*explainer.trace.checks, explainer.search.directive, values);
    expected =
        fmt::format("{} (the value of {})", quote(numbers[block->number].value_or("")), expected);
    for (const Term &term : pattern.numbers[block->number].expression)
      if (term.kind == Term::Kind::Variable)
        blameDefinition(explainer, term.mention, {});
  } else if (block && !block->body.empty()) {
    expected = fmt::format("a match of {}", quote(pattern.slice(block->body)));
  } else {
    for (uint32_t use = 0; use < pattern.mentions.size(); ++use)
      if (const Mention &mention = pattern.mentions[use];
          mention.role == Mention::Role::Use && difference.pattern.touches(mention.name.begin))
        blameDefinition(explainer, use, {});
  }
  return fmt::format(
      "expected {}{}{}", expected,
      found.empty() ? ", found nothing there" : fmt::format(", found {}", quote(found)), blame);
}

} // namespace

void explainDifferences(Explainer &explainer) {
  const Alignment &nearMiss = *explainer.failure.nearMiss;
  const Directive &directive = *explainer.directive;
  Diagnostic &diagnostic = explainer.result.diagnostic;
  explainer.showOutput(nearMiss.match, "the nearest text in the output");
  diagnostic.range =
      directive.rangeOf(visible(explainer.pattern, nearMiss.differences.front().pattern));

  if (auto *gone = findGoneText(explainer.pattern, nearMiss, explainer.trace.text().bytes())) {
    diagnostic.range = directive.rangeOf(gone->pattern);
    diagnostic.message = fmt::format("{} is gone: the nearest line has nothing like it",
                                     quote(explainer.pattern.slice(gone->pattern)));
    return;
  }

  for (size_t index = 0; index < nearMiss.differences.size(); ++index) {
    const Difference &difference = nearMiss.differences[index];
    std::string text = describe(explainer, difference);
    if (index < differencesInMessage)
      diagnostic.message += fmt::format("{}{}", index == 0 ? "" : "; ", text);
    if (index > 0)
      explainer.note({directive.rangeOf(visible(explainer.pattern, difference.pattern))},
                     std::move(text));
  }
  if (nearMiss.differences.size() > differencesInMessage)
    diagnostic.message +=
        fmt::format("; and {} more", nearMiss.differences.size() - differencesInMessage);

  std::optional<Span> required =
      requiredLine(explainer.trace.text().bytes(), directive, explainer.search.range);
  if (required && !required->touches(nearMiss.match.begin))
    diagnostic.message +=
        fmt::format("; also, it must be on output line {}", explainer.outputLine(required->begin));
}

} // namespace filecheck
