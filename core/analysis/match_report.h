// Just what FileCheck itself would report about one call.
#pragma once

#include "core/analysis/analysis.h"
#include "core/filecheck.h"

namespace filecheck {

/// For the first call. It needs an output, unless its flags or checks are refused.
MatchReport reportOf(const Analysis &analysis);

} // namespace filecheck
