// Explains how a test would be run, and what to do about anything that is missing.
#pragma once

#include "server/run/runner/runner.h"

namespace filecheck {

/// Plain, printable text. For a test that may run, it starts lit and asks the tools for their
/// versions, so it can block; it never runs a RUN line.
std::string doctorReport(const Test &test, Runner &runner, const std::stop_token &stop = {});

} // namespace filecheck
