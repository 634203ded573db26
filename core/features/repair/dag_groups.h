// Repairs a group of DAGs, whose lines may come in any order.
#pragma once

#include "core/features/repair/patch.h"

namespace filecheck::repairing {

/// A DAG that has no match is reworded to the free line that is most like it, or else left. The
/// group is expected to end before `likelyEnd`. Moves the cursor.
void repairDagGroup(RepairContext &context, Patch &patch, DirectiveSpan group, uint32_t likelyEnd);

} // namespace filecheck::repairing
