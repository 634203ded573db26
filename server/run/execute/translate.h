// Turns a command into the text that bash runs. Bash does the work of lit's internal shell too: a
// command is read by lit's rules, and written out with each word quoted.
#pragma once

#include "server/run/execute/stand_ins.h"

namespace filecheck {

/// Sets up a new shell for the plan's commands.
std::string shellPrelude(const Plan &plan);

/// A command that lit's shell would reject becomes one that fails with the reason.
std::string translate(const std::string &command, Dialect dialect, StandIns &standIns);

} // namespace filecheck
