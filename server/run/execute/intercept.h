// Decides which words of a command lead to FileCheck, and what its stand-in tells the shell.
#pragma once

#include "server/run/execute/capture.h"
#include "server/run/execute/stand_ins.h"

namespace filecheck {

/// How any FileCheck that the first of `stages` starts is to behave.
CaptureMode modeOf(std::span<const Stage> stages, const StandIns &standIns);

/// The value of `capture_variable::mode` for the stage at `index`.
std::string modeSetting(CaptureMode mode, size_t index);

/// The word to run in place of `stage.words[at]`, if it leads to FileCheck.
std::optional<std::string> standInFor(const Stage &stage, size_t at, StandIns &standIns);

} // namespace filecheck
