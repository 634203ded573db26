// Finds the commands for a test: its own, a setting's, or those of the tests that check against it.
#pragma once

#include "server/run/test/test.h"

namespace filecheck {

/// Whether some RUN line stands in a comment or alone. lit would also take `case DRY_RUN:` for one,
/// but only in a file that it is told is a test.
bool hasRunLines(const Script &script, const Text &text);

/// The test's own script, or the one that its settings or its `//@` lines imply.
std::optional<RunFile> ownRunFile(const Test &test);

/// The command that the `commands` setting gives the file, if any.
const std::string *commandFor(const Test &test);

/// The tests in its folder, or beside its `Inputs` folder, that give the file to FileCheck.
/// Adds their stamps to `sources`.
std::vector<RunFile> findRunFiles(const Test &test, std::vector<Stamp> &sources);

} // namespace filecheck
