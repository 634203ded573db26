// What a repair of one call works with.
#pragma once

#include "core/features/repair/output_searcher.h"
#include "core/features/repair/replacement_writer.h"

namespace filecheck::repairing {

struct RepairContext {
  RepairContext(const Document &document, size_t call, const Trace &trace, Environment variables)
      : document(document), call(call), searcher(trace), environment(std::move(variables)),
        writer(document, trace, environment) {}

  /// Searches with the variables of `environment`.
  std::optional<Hit> search(const Directive &directive, Span range) {
    return searcher.search(directive, range, environment.read(*directive.pattern));
  }

  /// Whether it uses a variable whose definition is gone.
  bool isOrphan(const Mention &mention) {
    return mention.role == Mention::Role::Use && environment[mention.variable].orphaned;
  }

  const Document &document;
  size_t call;
  /// A script wrote the checks. They record what the output was, and claim nothing of their own.
  bool generated = false;
  OutputSearcher searcher;
  Environment environment;
  ReplacementWriter writer;
};

} // namespace filecheck::repairing
