#include "core/edit/wildcard_faults.h"

#include "core/edit/pattern_words.h"
#include "core/match/near_misses.h"
#include "core/match/pattern_searcher.h"
#include "core/match/tokens.h"
#include "core/text/edit_distance.h"

#include <algorithm>

namespace filecheck {
namespace {

bool isGreedy(const Pattern &pattern, const Piece &piece) {
  std::string_view body = pattern.slice(piece.body);
  return piece.wildcard && (body.ends_with(".*") || body.ends_with(".+"));
}

/// Whether a part of a pattern is in the `key` of `"key"=`.
bool isInKey(const Pattern &pattern, Span span) {
  std::string_view text = pattern.text;
  size_t close = text.find('"', span.begin);
  return std::count(text.begin(), text.begin() + span.begin, '"') % 2 == 1 && close != npos &&
         text.substr(close).starts_with("\"=");
}

/// Whether no word agrees from the `{{.*}}` before a difference up to the next one.
bool floats(const Pattern &pattern, const Alignment &alignment, Span span) {
  std::optional<Span> stretch;
  for (const Piece &piece : pattern.pieces) {
    if (takesAnything(pattern, piece) && piece.span.end <= span.begin)
      stretch = Span{piece.span.end, static_cast<uint32_t>(pattern.text.size())};
    else if (takesAnything(pattern, piece) && stretch)
      stretch->end = std::min(stretch->end, piece.span.begin);
  }
  if (!stretch)
    return false;
  return std::ranges::none_of(wordsOf(pattern), [&](const PatternWord &word) {
    auto overlaps = [&](Span other) {
      return other.begin < word.span.end && word.span.begin < other.end;
    };
    return !word.isSeparator() && overlaps(*stretch) &&
           std::ranges::none_of(alignment.differences, overlaps, &Difference::pattern);
  });
}

} // namespace

std::optional<GreedyWildcard> findGreedyWildcard(const Trace &trace, const Failure &failure) {
  const Search &search = trace.searches[failure.search];
  if (failure.previous == none || !trace.directiveOf(search))
    return std::nullopt;
  const Search &previous = trace.searches[failure.previous];
  const Pattern &pattern = trace.patternOf(previous);
  auto greedy = [&](const Piece &piece) { return isGreedy(pattern, piece); };
  if (previous.outcome != Outcome::Matched || std::ranges::none_of(pattern.pieces, greedy))
    return std::nullopt;

  std::string_view output = trace.text().bytes();
  auto numbers = evaluateNumbers(*trace.checks, previous.directive, trace.valuesOf(previous));
  std::optional<Alignment> parts = alignInFull(
      pattern, expectedTexts(pattern, trace.valuesOf(previous), numbers), output, previous.match);
  auto lineEnd =
      static_cast<uint32_t>(std::min(output.find('\n', previous.match.end), output.size()));
  PatternSearcher searcher(*trace.checks, output);
  std::vector values(trace.valuesOf(search).begin(), trace.valuesOf(search).end());
  for (size_t index = pattern.pieces.size(); parts && index-- > 0;) {
    std::optional<Span> taken = parts->pieces[index];
    if (!taken || !greedy(pattern.pieces[index]))
      continue;
    auto [outcome, match] = searcher.search(search.directive, {taken->begin, lineEnd}, values);
    if (outcome == Outcome::Matched && match.begin < taken->end && isTokenEdge(output, match.begin))
      return GreedyWildcard{previous, pattern.pieces[index], match};
  }
  return std::nullopt;
}

const Difference *findGoneText(const Pattern &pattern, const Alignment &alignment,
                               std::string_view output) {
  for (const Difference &difference : alignment.differences) {
    std::string_view old = pattern.slice(difference.pattern);
    std::string_view found = output.substr(difference.output.begin, difference.output.size());
    bool isText = std::ranges::any_of(old, isLetter) && old.find("[[") == npos;
    if (isText && !found.empty() && !areAlike(old, found) &&
        (isInKey(pattern, difference.pattern) || floats(pattern, alignment, difference.pattern)))
      return &difference;
  }
  return nullptr;
}

bool areAlike(std::string_view a, std::string_view b) {
  constexpr size_t leastShared = 4;
  if (a.size() > b.size())
    std::swap(a, b);
  auto limit = static_cast<uint32_t>((b.size() + 1) / 2);
  return (a.size() >= leastShared && b.find(a) != npos) || editDistance(a, b, limit) <= limit;
}

} // namespace filecheck
