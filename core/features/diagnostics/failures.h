// The errors that matching a call's output shows.
#pragma once

#include "core/features/diagnostics/findings.h"
#include "core/model/analysis.h"

namespace filecheck {

/// Leaves out what `findStaticErrors` reports.
void findFailures(const Analysis &analysis, size_t call, Findings &findings);

} // namespace filecheck
