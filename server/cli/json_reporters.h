// Results for programs: a line of JSON for each file, or one SARIF log.
#pragma once

#include "server/cli/causes.h"

namespace filecheck {

std::unique_ptr<Reporter> makeJsonReporter();
std::unique_ptr<Reporter> makeSarifReporter();

/// One line for each cause, and a last one without an id for the errors that have none.
void printCausesAsJson(const CauseTable &table);

} // namespace filecheck
