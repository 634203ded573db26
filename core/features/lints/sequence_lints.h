// The lints that relate directives of one call to each other.
#pragma once

#include "core/features/lints/outline.h"
#include "core/model/diagnostic.h"

namespace filecheck {
class Trace;
}

namespace filecheck::lints {

/// An outline, with those of its entries that the patterns' text makes suspicious.
struct Sequence {
  std::shared_ptr<const Outline> outline;
  std::vector<uint32_t> crossings;  ///< Indices into `Outline::crossings`.
  std::vector<uint32_t> recaptures; ///< Indices into `Outline::recaptures`.
};

Sequence sequenceOf(const CheckFile &checks, const Bindings &bindings);

/// For a check file with the same bindings as before, in which the directives `changed` differ.
Sequence updateSequence(const CheckFile &checks, const Sequence &previous, DirectiveSpan changed);

void lintSequence(const CheckFile &checks, const Sequence &sequence,
                  std::vector<Diagnostic> &diagnostics);

/// Each SAME that goes on from another DAG than the one before it.
void lintFurthestDags(const Trace &trace, size_t call, const Outline &outline,
                      std::vector<Diagnostic> &diagnostics);

void lintRecaptures(const Trace &trace, size_t call, const Sequence &sequence,
                    std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
