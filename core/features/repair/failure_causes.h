// The causes of failures for which there is no edit to classify.
#pragma once

#include "core/edit/causes.h"
#include "core/model/analysis.h"

#include <map>

namespace filecheck {

/// By line, in the words that an edit of the same difference has. A failure is left out if its text
/// is neither gone nor nearly on some line.
std::map<uint32_t, std::vector<EditCause>> causesOfFailures(const Analysis &analysis);

} // namespace filecheck
