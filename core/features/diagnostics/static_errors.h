// The errors that need no output: bad flags, malformed directives and undefined variables.
#pragma once

#include "core/features/diagnostics/findings.h"

namespace filecheck {

void findStaticErrors(const Document &document, size_t call, Findings &findings);

} // namespace filecheck
