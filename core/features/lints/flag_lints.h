// The lints of a call's flags.
#pragma once

#include "core/model/diagnostic.h"
#include "core/model/document.h"

namespace filecheck::lints {

/// Only what this document spells is reported.
void lintFlags(const Document &document, size_t call, std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
