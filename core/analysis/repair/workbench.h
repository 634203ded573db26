// What a repair of one call works with.
#pragma once

#include "core/analysis/repair/probe.h"
#include "core/analysis/repair/speller.h"

namespace filecheck::mending {

struct Workbench {
  Workbench(const Document &document, size_t call, const Trace &trace, Environment variables)
      : document(document), call(call), probe(trace), environment(std::move(variables)),
        speller(document, trace, environment) {}

  /// Searches with the variables of `environment`.
  std::optional<Hit> search(const Directive &directive, Span range) {
    return probe.search(directive, range, environment.read(*directive.pattern));
  }

  /// Whether it uses a variable whose definition is gone.
  bool isOrphan(const Mention &mention) {
    return mention.role == Mention::Role::Use && environment[mention.variable].orphaned;
  }

  const Document &document;
  size_t call;
  Probe probe;
  Environment environment;
  Speller speller;
};

} // namespace filecheck::mending
