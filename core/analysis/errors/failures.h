// The errors that matching a call's output shows.
#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/errors/findings.h"

namespace filecheck {

/// Leaves out what `findStaticErrors` reports.
void findFailures(const Analysis &analysis, size_t call, Findings &findings);

} // namespace filecheck
