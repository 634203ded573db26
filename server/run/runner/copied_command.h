// Makes a RUN command ready to be run by hand.
#pragma once

#include "server/run/execute/slots.h"
#include "server/run/plan/plan.h"
#include "server/run/runner/runner.h"

namespace filecheck {

/// See `Runner::copyCommand`. `plan` is that of the test's own script.
CopiedCommand prepareCommand(const Test &test, Plan plan, uint32_t number, Slots &slots,
                             const std::stop_token &stop);

} // namespace filecheck
