// The state that the parts of `explain` share.
#pragma once

#include "core/features/diagnostics/explain.h"

namespace filecheck {

struct Explainer {
  const Document &document;
  size_t call;
  const Trace &trace;
  const Failure &failure;
  const Search &search = trace.searches[failure.search];
  const Pattern &pattern = trace.patternOf(search);
  const Directive *directive = trace.directiveOf(search); ///< Null for an implicit NOT.
  Explanation result;

  /// Where a part of a search's pattern is written, or else the call.
  Location locate(const Search &other, Span part) const;
  Location locate(const Search &other) const;
  /// "line 12", for the directive of a search.
  std::string nameOf(const Search &other) const;
  /// Counted from 1.
  uint32_t outputLine(uint32_t offset) const { return trace.lineOf(offset) + 1; }

  void note(Location location, std::string message);
  void noteOutput(Span span, std::string message);
  /// Makes the output line at `span` the evidence.
  void showOutput(Span span, std::string message);
};

/// For a failure with a near miss.
void explainDifferences(Explainer &explainer);

} // namespace filecheck
