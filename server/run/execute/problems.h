// Explains what went wrong with a command. The caller fills in which command it was.
#pragma once

#include "server/run/execute/capture.h"
#include "server/run/plan/plan.h"
#include "server/run/result/run.h"
#include "server/run/system/bash.h"

namespace filecheck {

struct Script;

/// A substitution that `command` still holds, for which it must not run.
std::optional<RunProblem> unknownSubstitutionIn(const Plan::Command &command, const Plan &plan,
                                                const Script &script);

/// A fault for which lit's internal shell runs none of a test. Bash finds its own as it goes.
std::optional<RunProblem> syntaxErrorIn(const Plan::Command &command, const Plan &plan);

/// `command` has its real paths.
RunProblem failureOf(const std::string &command, const CommandResult &result, const Plan &plan,
                     double timeout);

RunProblem outputLimitProblem();

/// Matches a call whose check file is not the document. Notes point into `source`, if it is known.
std::optional<RunProblem> failureOfOtherCheckFile(CallRecord record, const std::string &source);

} // namespace filecheck
