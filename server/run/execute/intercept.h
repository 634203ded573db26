// Decides which words of a command lead to FileCheck, and what its stand-in tells the shell.
#pragma once

#include "server/run/execute/stand_ins.h"

namespace filecheck {

/// The assignment that tells any FileCheck that `stages[index]` starts how to behave.
std::string modeAssignment(std::span<const Stage> stages, size_t index, StandIns &standIns);

/// The word to run in place of `stage.words[at]`, if it leads to FileCheck.
std::optional<std::string> standInFor(const Stage &stage, size_t at, StandIns &standIns);

} // namespace filecheck
