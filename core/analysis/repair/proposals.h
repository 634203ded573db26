// The fixes that a failure suggests, before they are tried.
#pragma once

#include "core/analysis/diagnostic.h"
#include "core/analysis/repair/rewording.h"

namespace filecheck::mending {

/// Ways to do one thing. Only the first that works is offered.
using Alternatives = std::vector<Fix>;

/// `failure` is of a directive, in the call's recovered trace.
std::vector<Alternatives> proposeFixes(const Document &document, size_t call, const Trace &trace,
                                       const Failure &failure);

/// The part of that for failures whose cause is in another line: a capture, a DAG or a label that
/// matched the wrong text. `bench` has the variables from just before the failing directive.
std::vector<Alternatives> proposeFixesElsewhere(Workbench &bench, const Failure &failure);

} // namespace filecheck::mending
