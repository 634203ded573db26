// The lints of checks that match, or could match, a path or their own echo.
#pragma once

#include "core/features/lints/incidental_text.h"
#include "core/match/trace.h"
#include "core/model/diagnostic.h"

namespace filecheck::lints {

void lintIncidentalMatches(const Trace &trace, size_t call,
                           std::span<const IncidentalText> incidentals,
                           std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
