// The object that `match --json` prints.
#pragma once

#include "core/analysis/analysis.h"

namespace filecheck {

/// `analysis` has one call.
std::string matchReport(const Analysis &analysis);

/// For a fault that leaves nothing to match.
std::string matchReport(std::string_view error);

} // namespace filecheck
