// Next to a failure that cannot be mended, what looks like a changed token is often something else.
#pragma once

#include "core/match/trace.h"

#include <set>

namespace filecheck::repairing {

/// `left`, and the failing directives of `block` that border on one of them or share a variable
/// with one, and so on.
std::set<uint32_t> failuresDependingOn(const Trace &recovered, DirectiveSpan block,
                                       std::set<uint32_t> left);

} // namespace filecheck::repairing
