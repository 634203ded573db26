// The edits that one call's output asks for, before any other call has a say.
#pragma once

#include "core/analysis/analysis.h"

namespace filecheck::mending {

/// Only the label blocks that have one of the document's `lines` are mended.
std::vector<TextEdit> mendCall(const Analysis &analysis, size_t call, Span lines,
                               const std::stop_token &stop);

} // namespace filecheck::mending
