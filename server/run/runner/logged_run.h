#pragma once

#include "server/run/runner/runner.h"

namespace filecheck {

/// `Runner::run`, with the `reason`, the commands and the time in the verbose log.
std::shared_ptr<const Run> loggedRun(Runner &runner, const Test &test, std::string_view reason,
                                     const RunOptions &options = {});

} // namespace filecheck
