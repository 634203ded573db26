// `check --fix`: repairs a test's checks, and runs it again to see what that has done.
#pragma once

#include "server/cli/reporter.h"
#include "server/run/runner/runner.h"

namespace filecheck {

/// `file` is evaluated, and `analysis` is its own. If anything can be mended, this sets `file.fix`.
/// Unless it is a `preview`, it also writes the file, and `file` becomes the report on the new
/// text. Throws if the file cannot be written.
void fixChecks(FileReport &file, Analysis analysis, Runner &runner, bool preview);

/// "2 lines changed, 1 added", and the advice for a generated file.
std::string describe(const FixReport &fix);

/// Prints only the diffs on standard output, so that it can go to `patch`.
std::unique_ptr<Reporter> makeDiffReporter();

} // namespace filecheck
