// FileCheck's matching algorithm.
#pragma once

#include "core/match/trace.h"

#include <stop_token>

namespace filecheck {

struct MatchOptions {
  /// Go on after a failure, with a guess at what was meant. Without this the trace is FileCheck's:
  /// a failure ends its block, and a missing label ends the run.
  bool recover = false;
  const Trace *memo =
      nullptr; ///< An earlier trace, whose searches are reused where they still hold.
  std::stop_token stop;
};

/// A check file with malformed directives needs `recover`.
Trace match(std::shared_ptr<const CheckFile> checks, std::shared_ptr<const Output> output,
            const MatchOptions &options = {});

} // namespace filecheck
