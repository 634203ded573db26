// The fixes that a failure suggests, before they are tried.
#pragma once

#include "core/features/repair/rewording.h"
#include "core/model/diagnostic.h"

namespace filecheck::repairing {

/// Ways to do one thing. Only the first that works is offered.
using Alternatives = std::vector<Fix>;

/// `failure` is of a directive, in the call's recovered trace.
std::vector<Alternatives> proposeFixes(const Document &document, size_t call, const Trace &trace,
                                       const Failure &failure);

/// The part of that for failures whose cause is in another line: a capture, a DAG or a label that
/// matched the wrong text. `context` has the variables from just before the failing directive.
std::vector<Alternatives> proposeFixesElsewhere(RepairContext &context, const Failure &failure);

/// For a failure whose text a wildcard of the directive before has taken.
std::optional<Fix> tightenGreedyWildcard(OutputSearcher &searcher, const Failure &failure);

} // namespace filecheck::repairing
