// Just what FileCheck itself would report about one call.
#pragma once

#include "core/filecheck.h"
#include "core/model/analysis.h"

namespace filecheck {

/// For the first call. It needs an output, unless its flags or checks are refused.
MatchReport reportOf(const Analysis &analysis);

} // namespace filecheck
