// `lint --fix`: makes the fixes that are no guesses, as long as the test passes with them.
#pragma once

#include "server/cli/fix.h"

namespace filecheck {

/// As `fixChecks`, for the diagnostics that `file` has. Returns those whose fix was not made, each
/// with the reason in its message, and with its place in the text that `file` then has.
std::vector<Diagnostic> fixLints(FileReport &file, Runner &runner, const FixOptions &options);

} // namespace filecheck
