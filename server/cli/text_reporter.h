// Messages in a compiler's style, with source excerpts and a summary.
#pragma once

#include "server/cli/reporter.h"

namespace filecheck {

std::unique_ptr<Reporter> makeTextReporter(bool withVerdicts);

} // namespace filecheck
