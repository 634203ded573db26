// Says why a directive failed, and where the cause lies.
#pragma once

#include "core/match/trace.h"
#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

struct Explanation {
  Diagnostic diagnostic; ///< Its message is one line, and does not name the call.
  std::string evidence;  ///< The output that the directive was looking at.
  /// When all that is wrong is a variable's value: the line that bound it, and the text wanted.
  /// Later failures with the same `root` are echoes of the first.
  std::optional<std::pair<uint32_t, std::string>> root;
};

/// `failure` is one of `trace`'s, which is the call's exact or recovered trace.
Explanation explain(const Document &document, size_t call, const Trace &trace,
                    const Failure &failure);

} // namespace filecheck
