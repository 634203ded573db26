// Finds the checks that check nothing, or not what they seem to. Lints never change a verdict.
#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/diagnostic.h"

namespace filecheck {

/// An empty memo for a new analysis, which starts from the last lints that were worked out.
std::shared_ptr<LintMemo> nextLintMemo(const Analysis *previous);

/// In document order, without those that `disabled` or a comment turns off.
std::vector<Diagnostic> findLints(const Analysis &analysis, std::span<const std::string> disabled);

} // namespace filecheck
