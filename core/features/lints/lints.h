// Finds the checks that check nothing, or not what they seem to. Lints never change a verdict.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

struct TestSetup;

/// In document order, without those that `disabled` or a comment turns off. Those about other
/// machines need `setup`.
std::vector<Diagnostic> findLints(const Analysis &analysis, std::span<const std::string> disabled,
                                  const TestSetup *setup = nullptr);

/// An error may come of a slip that a lint knows. This adds its fix: `COM:`, `{LITERAL}`, a colon.
void addSlipFixes(const Document &document, Diagnostic &error);

} // namespace filecheck
