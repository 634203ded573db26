// Keeps the operands that a check pins, when they change places.
#pragma once

#include "core/features/repair/context.h"

namespace filecheck::repairing {

/// The directive with two of its operands exchanged, in each way.
std::vector<Directive> swapsOf(const OutputSearcher &searcher, const Directive &directive);

/// The word of `line` that `before` pinned, by a use or by its name, and that `after` does not.
std::optional<Span> findUnpinned(RepairContext &context, const Pattern &before,
                                 const Pattern &after, Span line);

/// `add [[X:%.*]], [[Y:%.*]]` matches `add %y, %x` too, and only the uses of X and Y fail. This is
/// the swap that gives such captures the values that they are named after.
std::optional<Directive> findCrossedCaptures(RepairContext &context, uint32_t index,
                                             const Hit &hit);

} // namespace filecheck::repairing
