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

/// The cheapest way to edit `pattern` so that it matches inside `line`, a span of `output`.
/// `expected` has, by piece, the text that a use or an expression stands for; a block whose text is
/// null there is a wildcard. Absent if the two are too long to compare.
std::optional<Alignment> align(const Pattern &pattern, std::span<const std::string_view> expected,
                               std::string_view output, Span line);

} // namespace filecheck
