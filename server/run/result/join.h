// Joins the calls that a text spells now with those that a run, perhaps of an older text, captured.
#pragma once

#include "core/model/analysis.h"
#include "server/run/result/run.h"
#include "server/run/test/test.h"

namespace filecheck {

struct JoinedCalls {
  std::vector<Call> calls;         ///< For `Document`.
  std::vector<CallOutput> outputs; ///< For `analyse`: one for each call.
  /// For each call, its entry in `run`, or null.
  std::vector<const CapturedCall *> captured;
  std::shared_ptr<const Run> run;
  bool stale = false;        ///< Some of what is shown comes from other code, commands or tools.
  bool mayHideCalls = false; ///< Neither the text nor the run has shown all that the commands call.
};

/// `run` may be null. Set `outdated` when the code or a dependency has changed since it was made; a
/// changed script is noticed here. The cost depends on the number of calls, not on the text.
JoinedCalls joinCalls(const Test &test, std::shared_ptr<const Run> run, bool outdated = false);

} // namespace filecheck
