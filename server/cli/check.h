// The `check`, `review` and `lint` commands.
#pragma once

#include "server/cli/fix.h"

namespace filecheck {

struct CheckOptions {
  std::vector<std::string> paths;
  std::optional<std::string> changedSince; ///< A git revision.
  Settings settings;
  Format format = Format::Text;
  unsigned jobs = 0; ///< Zero means the cores.
  bool runs = false; ///< `check` runs the tests, and `lint` only reads them.
  bool reviews = false;
  std::string against; ///< For a review: see `ReviewRequest`.
  bool fixes = false;
  FixOptions fix;
  bool listsCauses = false; ///< The fixes are only worked out, and printed by cause.
  bool asks = false;        ///< The user picks the causes to fix.
};

/// Returns the exit status.
int runCheck(CheckOptions options);

} // namespace filecheck
