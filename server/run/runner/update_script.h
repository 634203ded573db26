// A generated test's checks belong to the script that wrote them, such as `update_test_checks.py`.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/test/test.h"

#include <stop_token>

namespace filecheck {

/// The script of LLVM's that the note on the test's first line names, in a `utils` or `llvm/utils`
/// folder above the test. Empty if there is none, or it is not trusted. Starts no process.
std::string findUpdateScript(const Test &test);

/// The text that `script` makes of a private copy of the test's, with the tools of
/// `plan`. Throws `std::runtime_error` with the cause if it fails.
std::string runUpdateScript(const Test &test, const std::string &script, const Plan &plan,
                            const std::stop_token &stop);

} // namespace filecheck
