// What `review` does to a test after `check` has run it.
#pragma once

#include "server/cli/fix.h"
#include "server/run/runner/reviewer.h"

namespace filecheck {

/// `file` is evaluated, and `analysis` is its own. Adds the findings to its report. With `fix`, it
/// makes their fixes first, as `fixChecks` does, and adds the findings that are left.
void reviewFile(FileReport &file, Analysis analysis, Runner &runner, const ReviewRequest &request,
                const FixOptions *fix);

} // namespace filecheck
