// The slow part of opening a test, which is done on a worker.
#pragma once

#include "server/run/runner/runner.h"

namespace filecheck::lsp {

struct Loaded {
  Test test; ///< With its run files.
  std::shared_ptr<const Document> document;
  std::shared_ptr<const Run> cached;
  bool fresh = false;                  ///< Nothing that `cached` depends on has changed.
  std::optional<std::string> shortage; ///< Why the rest is missing.
};

/// Searches the folder, parses the checks, and looks in the cache of `runner` unless that is null.
Loaded loadTest(const Test &alone, const Document *previous, Runner *runner);

} // namespace filecheck::lsp
