// Moves lines between prefixes. Every call reads the same patterns afterwards, in the same order.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

/// At a directive that fails in some of its calls: gives those calls their own copy of each line of
/// that prefix on which the calls disagree, so that it can be changed for them alone.
std::optional<Fix> splitPrefix(const Analysis &analysis, uint32_t line);

/// At a directive of a block that other prefixes repeat: keeps one copy, under a prefix that their
/// calls share, wherever the same prefixes agree.
std::optional<Fix> mergePrefixes(const Document &document, uint32_t line);

} // namespace filecheck
