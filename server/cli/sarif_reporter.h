// Results as one SARIF 2.1.0 log, with what GitHub's code scanning requires of it.
#pragma once

#include "server/cli/reporter.h"

namespace filecheck {

std::unique_ptr<Reporter> makeSarifReporter();

} // namespace filecheck
