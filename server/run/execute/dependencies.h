// The files that a test's output may depend on, as far as its commands and its text show.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/test/test.h"

namespace filecheck {

struct Dependencies {
  std::vector<Stamp> read;  ///< Tools, configs and included files.
  std::vector<Stamp> named; ///< Files that commands name, and so may write as well as read.

  /// All of them, once the commands have ended. `previous` are those of the run before.
  std::vector<Stamp> settled(std::span<const Stamp> previous) const;
};

/// Call it before the commands run.
Dependencies findDependencies(const Test &test, const RunFile &runFile, const Plan &plan);

/// The programs that the commands start, as they spell them, each once.
std::vector<std::string> programsOf(const Plan &plan);

} // namespace filecheck
