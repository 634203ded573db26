// Which outputs a repair may go by. The editor and the command line agree on it.
#pragma once

#include "server/run/result/verdict.h"

namespace filecheck {

/// For `RepairOptions::calls`. Absent unless the test fails, and its outputs are whole and current:
/// the checks of an XFAIL test are meant to fail, and a tool that crashed has not said its all.
std::optional<std::vector<bool>> repairableCalls(const JoinedCalls &joined, const Report &report);

/// Whether a command of the run failed for another reason than a mismatch.
bool hasFailedCommand(const Run &run);

} // namespace filecheck
