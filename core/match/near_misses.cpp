#include "core/match/near_misses.h"

#include "core/match/pattern_searcher.h"
#include "core/match/tokens.h"
#include "core/regex/searcher.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

// Aligning is slow, so lines are first ranked by the words that they share with the pattern. The
// ranked lines are the first few of the range, and those with one of the longest words.
constexpr size_t leadingLines = 40;
constexpr size_t anchorWords = 3;
constexpr size_t linesPerWord = 60;
constexpr size_t alignedLines = 3;
constexpr double leastSimilarity = 0.5;
constexpr double leastSimilarityInPlace = 0.3;
/// For a NEXT or SAME on another line than its own, where two things would have to have changed.
constexpr double leastSimilarityOutOfPlace = 0.75;
/// Aligning costs the square of a line's length. So a pattern this long is tried on no other line
/// once the one that it must be on is this much like it.
constexpr size_t longPattern = 200;
constexpr double conclusiveSimilarity = 0.9;

Span lineAround(std::string_view output, size_t offset, Span range) {
  size_t before = output.substr(range.begin, offset - range.begin).rfind('\n');
  size_t after = output.substr(0, range.end).find('\n', offset);
  return {static_cast<uint32_t>(before == npos ? range.begin : range.begin + before + 1),
          static_cast<uint32_t>(after == npos ? range.end : after)};
}

/// The longest first.
std::vector<std::string_view> wordsOf(const Pattern &pattern,
                                      std::span<const std::string_view> expected) {
  std::vector<std::string_view> words;
  for (size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece &piece = pattern.pieces[index];
    if (!expected[index].empty())
      words.push_back(expected[index]);
    std::string_view text = piece.kind == Piece::Kind::Text ? pattern.slice(piece.span) : "";
    for (uint32_t at = 0, end = 0; at < text.size(); at = end) {
      end = tokenEnd(text, at);
      if (!isBlank(text[at]))
        words.push_back(text.substr(at, end - at));
    }
  }
  std::ranges::sort(words,
                    [](auto a, auto b) { return std::pair(b.size(), a) < std::pair(a.size(), b); });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  constexpr size_t enough = 32;
  words.resize(std::min(words.size(), enough));
  return words;
}

std::vector<Span> likelyLines(std::string_view output, Span range,
                              std::span<const std::string_view> words, bool ignoreCase) {
  std::vector<Span> lines{lineAround(output, range.begin, range)};
  while (lines.size() < leadingLines && lines.back().end < range.end)
    lines.push_back(lineAround(output, lines.back().end + 1, range));
  size_t rest = lines.back().end;
  for (std::string_view word : words.first(std::min(words.size(), anchorWords))) {
    for (size_t count = 0, at = rest; count < linesPerWord && at < range.end; ++count) {
      at = regex::findText(output.substr(0, range.end), word, at, ignoreCase);
      if (at == npos)
        break;
      lines.push_back(lineAround(output, at, range));
      at = lines.back().end + 1;
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());

  std::vector<std::pair<uint32_t, Span>> ranked;
  for (Span line : lines) {
    uint32_t shared = 0;
    for (std::string_view word : words)
      if (regex::findText(output.substr(0, line.end), word, line.begin, ignoreCase) != npos)
        shared += weightOf(word);
    if (!line.empty() && (shared > 0 || words.empty()))
      ranked.emplace_back(shared, line);
  }
  // The nearest line that shares nearly as much as the best is often the one meant.
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<uint32_t, Span>::first);
  lines.clear();
  Span nearest = ranked.empty() ? Span() : ranked.front().second;
  for (auto [shared, line] : ranked) {
    if (lines.size() < alignedLines)
      lines.push_back(line);
    if (4 * shared >= 3 * ranked.front().first)
      nearest = std::min(nearest, line);
  }
  if (!lines.empty() && std::ranges::find(lines, nearest) == lines.end())
    lines.push_back(nearest);
  return lines;
}

} // namespace

std::optional<Span> lineAfter(std::string_view output, uint32_t offset, uint32_t end) {
  size_t newline = output.substr(0, end).find('\n', offset);
  if (newline == npos || newline + 1 == end)
    return std::nullopt;
  return lineAround(output, newline + 1, {offset, end});
}

std::optional<Span> requiredLine(std::string_view output, const Directive &directive, Span range) {
  if (directive.kind == Directive::Kind::Same || (directive.isTiedToLine() && directive.leads))
    return lineAround(output, range.begin, range);
  return directive.isTiedToLine() ? lineAfter(output, range.begin, range.end) : std::nullopt;
}

std::vector<std::string_view> expectedTexts(const Pattern &pattern,
                                            std::span<const std::string_view> values,
                                            std::span<const std::optional<std::string>> numbers) {
  std::vector<std::string_view> expected(pattern.pieces.size());
  for (size_t index = 0; index < expected.size(); ++index) {
    const Piece &piece = pattern.pieces[index];
    if (piece.kind == Piece::Kind::Use &&
        pattern.mentions[piece.mention].role == Mention::Role::Use)
      expected[index] = values[piece.mention];
    else if (piece.kind == Piece::Kind::Number && numbers[piece.number])
      expected[index] = *numbers[piece.number];
  }
  return expected;
}

std::optional<Alignment> alignInFull(const Pattern &pattern,
                                     std::span<const std::string_view> expected,
                                     std::string_view output, Span line,
                                     const AlignOptions &options) {
  std::optional<Alignment> alignment = align(pattern, expected, output, line, options);
  if (!alignment || !pattern.program.hasBackReferences)
    return alignment;
  std::vector<std::string_view> resolved(expected.begin(), expected.end());
  std::vector<std::string_view> bound = valuesFrom(pattern, *alignment, output);
  for (size_t at = 0; at < bound.size(); ++at)
    for (size_t later = at + 1; pattern.mentions[at].defines() && later < bound.size(); ++later)
      if (const Mention &use = pattern.mentions[later];
          use.role == Mention::Role::BackReference && use.variable == pattern.mentions[at].variable)
        resolved[use.piece] = bound[at];
  return align(pattern, resolved, output, line, options);
}

std::vector<Alignment> findNearMisses(const Trace &trace, const Search &search, Span range) {
  const Pattern &pattern = trace.patternOf(search);
  std::span<const std::string_view> values = trace.valuesOf(search);
  std::string_view output = trace.text().bytes();

  auto numbers = evaluateNumbers(*trace.checks, search.directive, values);
  std::vector<std::string_view> expected = expectedTexts(pattern, values, numbers);
  std::optional<Span> required = requiredLine(output, *trace.directiveOf(search), range);
  auto nearMissIn = [&](Span line, double least) {
    std::optional<Alignment> alignment =
        alignInFull(pattern, expected, output, line, {.leastSimilarity = least});
    return alignment && alignment->similarity >= least ? alignment : std::nullopt;
  };
  std::optional<Alignment> inPlace =
      required ? nearMissIn(*required, leastSimilarityInPlace) : std::nullopt;
  if (inPlace && pattern.text.size() > longPattern && inPlace->similarity >= conclusiveSimilarity)
    return {std::move(*inPlace)};

  std::vector<Span> lines =
      likelyLines(output, range, wordsOf(pattern, expected), pattern.mode.ignoreCase);
  if (required && std::ranges::find(lines, *required) == lines.end())
    lines.push_back(*required);
  std::ranges::sort(lines);

  std::vector<Alignment> nearMisses;
  double least = required ? leastSimilarityOutOfPlace : leastSimilarity;
  for (Span line : lines)
    if (std::optional<Alignment> alignment = line == required ? inPlace : nearMissIn(line, least))
      nearMisses.push_back(std::move(*alignment));
  std::ranges::stable_sort(nearMisses, std::greater(), &Alignment::similarity);
  return nearMisses;
}

std::vector<std::string_view> valuesFrom(const Pattern &pattern, const Alignment &alignment,
                                         std::string_view output) {
  std::vector<std::string_view> values(pattern.mentions.size());
  for (size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece &piece = pattern.pieces[index];
    if (auto span = alignment.pieces[index];
        span && piece.mention != none && piece.kind != Piece::Kind::Broken)
      values[piece.mention] = output.substr(span->begin, span->size());
  }
  return values;
}

} // namespace filecheck
