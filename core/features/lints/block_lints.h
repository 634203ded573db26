// The lints that search a label's block again: for the function that the label meant, or for text
// that a NOT just misses.
#pragma once

#include "core/features/lints/outline.h"
#include "core/match/trace.h"
#include "core/model/diagnostic.h"

namespace filecheck::lints {

/// One such search, kept so that the next version need not repeat it.
struct BlockSearch {
  Span range;
  const Pattern *pattern = nullptr;
  bool forLabel = false;
  std::optional<Span> found;
};

/// `earlier` is what this returned for the same output, with a check file that is still alive.
std::vector<BlockSearch> lintBlocks(const Trace &trace, size_t call, const Outline &outline,
                                    std::span<const BlockSearch> earlier,
                                    std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
