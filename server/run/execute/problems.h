// Explains what went wrong with a command. The caller fills in which command it was.
#pragma once

#include "server/run/execute/capture.h"
#include "server/run/plan/plan.h"
#include "server/run/result/run.h"
#include "server/run/system/bash.h"

namespace filecheck {

struct Script;

/// A substitution that `command` still holds. It must not run if the problem is an error.
std::optional<RunProblem> unknownSubstitutionIn(const Plan::Command &command, const Plan &plan,
                                                const Script &script);

/// `command` has its real paths. `piped` is what its last FileCheck call got.
RunProblem failureOf(const std::string &command, const CommandResult &result,
                     std::string_view piped, const Plan &plan, double timeout);

RunProblem outputLimitProblem();

/// Matches a call whose check file is not the document. Notes point into `source`, if it is known.
std::optional<RunProblem> failureOfOtherCheckFile(CallRecord record, const std::string &source);

} // namespace filecheck
