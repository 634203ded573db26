// Finds the tests beside a test that are the same text under other prefixes.
#pragma once

#include "core/script/test_setup.h"
#include "server/run/test/test.h"

namespace filecheck {

/// For a test with RUN lines of its own. Adds the copies to `sources`.
TestSetup::Copies findCopies(const Test &test, std::vector<Stamp> &sources);

} // namespace filecheck
