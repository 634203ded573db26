// Where the suite's own FileCheck and our matcher disagree, its verdict stands.
#pragma once

#include "server/run/result/join.h"

namespace filecheck {

/// The calls for which the real program, asked about this very text, gave another verdict.
std::vector<size_t> overruledCalls(const Test &test, const JoinedCalls &joined,
                                   const Analysis &analysis);

/// What to say of one of them. It is an error if it makes the test fail.
Diagnostic describeOverruling(const Test &test, const Call &call, const RealAnswer &answer);

} // namespace filecheck
