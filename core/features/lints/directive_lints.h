// The lints that one directive earns by its own line.
#pragma once

#include "core/model/diagnostic.h"
#include "core/model/document.h"
#include "core/syntax/directive.h"

namespace filecheck::lints {

/// The diagnostics have no notes, and they and their fixes are all on the directive's line.
void lintDirective(const Text &text, const Call &call, const Directive &directive,
                   std::vector<Diagnostic> &diagnostics);

/// An error may come of a slip that a lint knows. This adds its fix: `COM:`, `{LITERAL}`, a colon.
void addSlipFixes(const Document &document, Diagnostic &error);

} // namespace filecheck::lints
