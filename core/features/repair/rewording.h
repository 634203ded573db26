// Changes the tokens of a pattern that disagree with a line of output, and keeps the rest.
#pragma once

#include "core/features/repair/context.h"
#include "core/match/alignment.h"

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

/// A part of the pattern that has to become a part of the output.
struct Replacement {
  Span pattern;
  Span output;
  std::optional<std::string> text; ///< Absent until it is written.
};

/// In the pattern's order. `alignment` is of the directive's pattern with `line`.
std::vector<Replacement> findReplacements(RepairContext &context, const Directive &directive,
                                          const Alignment &alignment, Span line);

/// A regex for values of the same kind as `found`, such as `s[0-9]+` for `s4`. Absent if `found` is
/// of no kind, as a keyword is. `before` is the pattern's text up to the block.
std::optional<std::string> regexForKind(std::string_view found, std::string_view before);

/// Regexes with which a capture may stop at `wanted`, the most usual first.
std::vector<std::string> tighterRegexes(std::string_view body, std::string_view wanted);

/// Whether two values differ as two registers, two SSA names or two numbers do.
bool isSameKind(std::string_view a, std::string_view b);

} // namespace filecheck::repairing
