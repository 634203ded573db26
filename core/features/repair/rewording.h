// Changes the tokens of a pattern that disagree with a line of output, and keeps the rest.
#pragma once

#include "core/features/repair/context.h"

namespace filecheck::repairing {

struct Rewording {
  Directive directive; ///< With the new pattern.
  Hit hit;
  std::vector<Span> changed; ///< The output that its new text matches.
};

struct RewordResult {
  std::optional<Rewording> rewording;
  /// An output line with the definition of a value that no variable holds, and that the pattern has
  /// to name. With a check of that line before it, the rewording would be better, or possible.
  uint32_t wantedLine = none;
};

/// Makes the call's directive at `index` match in `line`, which is a part of one line. It does not
/// give up the claim that two values are the same: a use becomes no other register or SSA name,
/// and a value that is still on the line stays pinned.
/// With `wholeLine`, the pattern grows to cover all of `line`.
RewordResult reword(RepairContext &context, uint32_t index, Span line, bool wholeLine = false);

/// The mention of a capture in `pattern` that took more than the one name that a later directive
/// wants of it, or `none`. `pattern` stands in the place of the directive at `index`.
uint32_t findGreedyCapture(const RepairContext &context, uint32_t index, const Pattern &pattern,
                           std::span<const std::string_view> values);

} // namespace filecheck::repairing
