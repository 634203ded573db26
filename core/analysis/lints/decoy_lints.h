// The lints of checks that match, or could match, a path or their own echo.
#pragma once

#include "core/analysis/diagnostic.h"
#include "core/analysis/lints/decoys.h"
#include "core/match/trace.h"

namespace filecheck::lints {

void lintDecoys(const Trace &trace, size_t call, std::span<const Decoy> decoys,
                std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
