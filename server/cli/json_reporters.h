// Results for programs: a line of JSON for each file.
#pragma once

#include "server/cli/causes.h"

namespace filecheck {

std::unique_ptr<Reporter> makeJsonReporter();

/// One line for each cause, and a last one without an id for the errors that have none.
void printCausesAsJson(const CauseTable &table);

} // namespace filecheck
