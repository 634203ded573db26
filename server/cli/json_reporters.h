// Results for programs: a line of JSON for each file, or one SARIF log.
#pragma once

#include "server/cli/reporter.h"

namespace filecheck {

std::unique_ptr<Reporter> makeJsonReporter();
std::unique_ptr<Reporter> makeSarifReporter();

} // namespace filecheck
