// Brings failing checks up to date with the output, without making them check less.
#pragma once

#include "core/edit/causes.h"
#include "core/model/analysis.h"

namespace filecheck {

struct RepairOptions {
  /// For each call, whether its output is one to go by. If this is empty, all are.
  std::vector<bool> calls;
  /// Only the label blocks that have one of these lines are repaired.
  LineSpan lines{0, UINT32_MAX};
  std::stop_token stop;
  /// If it is given, only these edits are made, and of them only those that pass without the rest.
  std::optional<CauseFilter> only;
};

/// Every line that the edits change or add passes in each call that reads it, and no line that
/// passed fails. What cannot be repaired so is left. Calls under `not` and stale outputs are not
/// gone by. The edits are in order, and empty if a stop was requested.
std::vector<TextEdit> repair(const Analysis &analysis, const RepairOptions &options = {});

} // namespace filecheck
