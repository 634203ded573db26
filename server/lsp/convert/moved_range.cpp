#include "server/lsp/convert/moved_range.h"

#include <algorithm>
#include <utility>

namespace filecheck::lsp {
namespace {

/// How many bytes two lines share at their starts, and at their ends.
std::pair<size_t, size_t> sharedEnds(std::string_view a, std::string_view b) {
  return {std::ranges::mismatch(a, b).in1 - a.begin(),
          std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin()};
}

} // namespace

Range movedRange(Range range, const Text &before, const Text &after) {
  auto [first, oldEnd, newEnd] = changedLines(before, after);
  auto moved = [&](uint32_t line, size_t column) {
    auto start = static_cast<uint32_t>(column);
    return Range{
        {line, start},
        {line + range.end.line - range.start.line, start + range.end.column - range.start.column}};
  };
  if (range.start.line < first)
    return range;
  if (range.start.line >= oldEnd)
    return moved(range.start.line - oldEnd + newEnd, range.start.column);

  // Among the edited lines that still hold the text, take the one most like the old line. Of equal
  // lines, such as the second halves of RUN commands, take the one of the same rank.
  std::string_view old = before.line(range.start.line), word = before.slice(range);
  size_t rank = 0;
  for (uint32_t line = first; line < range.start.line; ++line)
    rank += before.line(line) == old;
  Range best{{first, 0}, {first, 0}};
  size_t bestLikeness = 0;
  for (uint32_t line = first; line < newEnd; ++line) {
    std::string_view text = after.line(line);
    if (text == old && rank-- == 0)
      return moved(line, range.start.column);
    auto [head, tail] = sharedEnds(old, text);
    size_t fromEnd = old.size() - range.start.column;
    size_t column = range.end.column <= head ? range.start.column
                    : fromEnd <= tail        ? text.size() - fromEnd
                                             : text.rfind(word);
    if (column != std::string_view::npos && head + tail >= bestLikeness) {
      best = moved(line, column);
      bestLikeness = head + tail + 1;
    }
  }
  return best;
}

} // namespace filecheck::lsp
