// Two ways in which a `.*` misleads: it takes the next check's text, or it lets any text stand in.
#pragma once

#include "core/match/trace.h"

namespace filecheck {

/// In `CHECK: call @g({{.*}}` and `CHECK-SAME: i32 7)`, the wildcard has taken `i32 7)`.
struct GreedyWildcard {
  const Search &search; ///< Of the directive before the one that fails.
  const Piece &piece;
  Span wanted; ///< What the failing directive would have matched.
};

std::optional<GreedyWildcard> findGreedyWildcard(const Trace &trace, const Failure &failure);

/// The difference, if any, whose two sides have nothing to do with each other: they are unlike, and
/// nothing holds them to one place. That is so for all the text after a `{{.*}}`, and for the key
/// of `"key"="value"`. The pattern's side is then gone, and not changed.
const Difference *findGoneText(const Pattern &pattern, const Alignment &alignment,
                               std::string_view output);

/// Whether one could be the other under a new name.
bool areAlike(std::string_view a, std::string_view b);

} // namespace filecheck
