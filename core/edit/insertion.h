// Lays out new directives, and checks that each matches the line that it was written for.
#pragma once

#include "core/edit/sharing.h"
#include "core/edit/verifier.h"

namespace filecheck {

/// New directives that go in before a line.
struct Insertion {
  uint32_t line = 0;
  LineStyle style;
  std::vector<PrefixedLine> lines;
};

/// Makes the insertions and removes whole lines, both in order. Absent if a call objects, or a new
/// directive matches another line than it was written for. Each `testLineMark` becomes an offset.
std::optional<Trial> tryInsertions(const Analysis &analysis, std::span<const Insertion> insertions,
                                   std::span<const uint32_t> removals, const std::stop_token &stop);

} // namespace filecheck
