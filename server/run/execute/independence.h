// What the text of a plan's commands shows of whether one can affect another.
#pragma once

#include "server/run/execute/stand_ins.h"

namespace filecheck {

/// Whether each command pipes the test through tools into FileCheck, so that a failure of one is no
/// reason to keep the next from running.
bool areIndependent(const Plan &plan);

/// Whether independent commands name no place to write but the folder that they start in, and run
/// no script, which could know of one.
bool nameNoOtherPlace(const Plan &plan, const StandIns &standIns);

} // namespace filecheck
