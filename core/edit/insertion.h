// Matches new lines against every call before they are offered.
#pragma once

#include "core/edit/sharing.h"
#include "core/model/analysis.h"

namespace filecheck {

/// The analysis after `edits`, unless they bring a new error to any call or change the verdict of
/// one under `not`.
std::optional<Analysis> tryEdits(const Analysis &analysis, std::span<const TextEdit> edits,
                                 const std::stop_token &stop);

/// Whether a call's output can vouch for new lines: it is current, and is meant to match.
bool canVouch(const Analysis &analysis, size_t call);

/// New directives that go in before a line.
struct Insertion {
  uint32_t line = 0;
  LineStyle style;
  std::vector<PrefixedLine> lines;
};

/// The edits that make the insertions and then remove whole lines after them, in order. Absent
/// unless they pass `tryEdits` and every new directive matches the very line that it was written
/// for.
std::optional<std::vector<TextEdit>> tryInsertions(const Analysis &analysis,
                                                   std::span<const Insertion> insertions,
                                                   std::span<const uint32_t> removals,
                                                   const std::stop_token &stop);

} // namespace filecheck
