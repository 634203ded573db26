// Works out, from an alignment, which parts of a pattern have to change.
#pragma once

#include "core/features/repair/context.h"
#include "core/match/alignment.h"

namespace filecheck::repairing {

/// A part of the pattern that has to become a part of the output.
struct Replacement {
  Span pattern;
  Span output;
  std::optional<std::string> text; ///< Absent until it is written.
};

/// In the pattern's order. `alignment` is of the directive's pattern with `line`.
std::vector<Replacement> findReplacements(RepairContext &context, const Directive &directive,
                                          const Alignment &alignment, Span line);

} // namespace filecheck::repairing
