// The files that a test's output may depend on, as far as its commands and its text show.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/test.h"

namespace filecheck {

struct Dependencies {
  std::vector<Stamp> read; ///< Tools, configs and included files.
  /// Files that commands name. They may write them too, so these are stamped after the run.
  std::vector<std::string> named;
};

Dependencies findDependencies(const Test &test, const Driver &driver, const Plan &plan);

/// The programs that the commands start, as they spell them, each once.
std::vector<std::string> programsOf(const Plan &plan);

} // namespace filecheck
