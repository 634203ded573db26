// The edits that one call's output asks for, before any other call has a say.
#pragma once

#include "core/model/analysis.h"

namespace filecheck::repairing {

/// Only the label blocks that have one of the document's `lines` are repaired.
std::vector<TextEdit> repairCall(const Analysis &analysis, size_t call, LineSpan lines,
                                 const std::stop_token &stop);

/// Stops the wildcards that have taken the text of a SAME. The line diff could not place that.
std::vector<TextEdit> tightenWildcards(const Analysis &analysis, size_t call, LineSpan lines,
                                       const std::stop_token &stop);

/// Writes out the names that captures pinned `before` a repair took their last use.
std::vector<TextEdit> pinOrphanedCaptures(const Document &before, const Analysis &after);

} // namespace filecheck::repairing
