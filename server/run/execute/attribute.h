// Works out which file's checks a recorded call read, and which spelled call it is.
#pragma once

#include "server/run/execute/capture.h"
#include "server/run/result/run.h"
#include "server/run/test/test.h"

namespace filecheck {

struct SpelledCall;

/// The call that `record` is, if its check file is the test, a copy of it or a part of it. Its
/// command, output and spelling are left to the caller.
std::optional<CapturedCall> asOwnCall(const CallRecord &record, const Test &test);

/// Takes from `unpaired` the call that is most like `record`, if any is left.
const SpelledCall *takeSpelledCall(const CallRecord &record,
                                   std::vector<const SpelledCall *> &unpaired);

} // namespace filecheck
