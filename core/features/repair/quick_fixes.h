// Fixes for a mismatch. Each costs a match of every call, so they are made on request.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

/// The likeliest first. With each, the diagnostic's line passes in every call that reads it, and no
/// line that passed fails. They come on top of `diagnostic.fixes`.
std::vector<Fix> quickFixes(const Analysis &analysis, const Diagnostic &diagnostic,
                            const std::stop_token &stop = {});

/// Whether a diagnostic says that a directive and the output disagree.
bool isMismatch(const Diagnostic &diagnostic);

} // namespace filecheck
