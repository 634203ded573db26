// The `check` and `lint` commands.
#pragma once

#include "server/cli/reporter.h"

namespace filecheck {

struct CheckOptions {
  std::vector<std::string> paths;
  Settings settings;
  Format format = Format::Text;
  unsigned jobs = 0; ///< Zero means the cores.
  bool runs = false; ///< `check` runs the tests, and `lint` only reads them.
  bool fixes = false;
  bool previews = false; ///< The fixes are printed as diffs, and not written.
};

/// Returns the exit status.
int runCheck(CheckOptions options);

} // namespace filecheck
