// `check --fix`: repairs a test's checks, and runs it again to see what that has done.
#pragma once

#include "server/cli/reporter.h"
#include "server/run/runner/runner.h"

namespace filecheck {

struct FixOptions {
  bool previews = false; ///< Nothing is written.
  std::optional<CauseFilter> only;
  bool explainsRest = false; ///< `FileReport::causesLeft` is wanted.
  bool deletesDead = false;  ///< For `lint`: the lines of a dead prefix go.
};

/// `file` is evaluated, and `analysis` is its own. If anything can be repaired, this sets
/// `file.fix`. Unless it previews, it also writes the file, and `file` becomes the report on the
/// new text. Throws if the file cannot be written.
void fixChecks(FileReport &file, const Analysis &analysis, Runner &runner,
               const FixOptions &options);

/// The same for given edits of a passing test, which are made only if it passes with them too.
/// `analysis` follows `file`. Returns whether they are.
bool editIfPassing(FileReport &file, Analysis &analysis, std::span<const TextEdit> edits,
                   Runner &runner, const FixOptions &options);

/// "2 lines changed, 1 added", and who wrote the checks of a generated file.
std::string describe(const FixReport &fix);

/// Prints only the diffs on standard output, so that it can go to `patch`.
std::unique_ptr<Reporter> makeDiffReporter();

} // namespace filecheck
