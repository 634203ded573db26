// Runs a test under the conditions of other machines, and reports the line that then fails.
#pragma once

#include "server/run/result/verdict.h"
#include "server/run/runner/runner.h"

namespace filecheck {

/// `report` and `analysis` are of a finished run of the test. It blocks for up to nine more runs,
/// which need the same consent and are not cached. What is turned off is not tried.
std::vector<Diagnostic> tryElsewhere(const Test &test, const Report &report,
                                     const Analysis &analysis, Runner &runner,
                                     const std::stop_token &stop = {});

} // namespace filecheck
