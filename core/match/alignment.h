// Lines a pattern up with a line of output that it nearly matches.
#pragma once

#include "core/syntax/pattern.h"

#include <span>

namespace filecheck {

/// Either span may be empty, for text that only one side has.
struct Difference {
  Span pattern; ///< In `Pattern::text`: whole words, symbols or blocks.
  Span output;
};

struct Alignment {
  Span match; ///< The output that the pattern covers.
  std::vector<Difference> differences;
  /// By piece: the output that a block stands opposite, whether or not they agree.
  std::vector<std::optional<Span>> pieces;
  double similarity = 0; ///< From 0 to 1.
};

/// The defaults suit an explanation, which is made on a keystroke.
struct AlignOptions {
  size_t maxCells = 400'000; ///< The pattern's tokens times the line's bytes.
  /// The pattern may lose its first or last token only where the line ends too. A pattern that is
  /// cut short would match, but check less.
  bool keepEnds = false;
  bool wholeLine = false;     ///< Text before and after the pattern is a difference.
  bool narrowNames = false;   ///< A capture of a `%` name takes no more than one.
  double leastSimilarity = 0; ///< A line that is too short to reach it is not compared.
};

/// Whether a piece is like `[[X:%.*]]` or `%[[X:.*]]`.
bool capturesName(const Pattern &pattern, const Piece &piece);

/// The cheapest way to edit `pattern` so that it matches inside `line`, a span of `output`.
/// `expected` has, by piece, the text that a use or an expression stands for; a block whose text is
/// null there is a wildcard. Absent if the two are too long to compare.
std::optional<Alignment> align(const Pattern &pattern, std::span<const std::string_view> expected,
                               std::string_view output, Span line,
                               const AlignOptions &options = {});

} // namespace filecheck
