// What a repair of one call works with.
#pragma once

#include "core/features/repair/output_searcher.h"
#include "core/features/repair/replacement_writer.h"
#include "core/model/bindings.h"

#include <map>

namespace filecheck::repairing {

struct RepairContext {
  RepairContext(const Document &document, size_t call, const Trace &trace, Environment variables)
      : document(document), call(call), searcher(trace), environment(std::move(variables)),
        writer(document, trace, environment) {
    for (const Link &link : document.bindings(call).links)
      if (link.reach == Link::Reach::Reaches && link.definition.pattern < link.use.pattern)
        firstReaders_.try_emplace({link.definition.pattern, link.use.in(*trace.checks).variable},
                                  link.use.pattern);
  }

  /// Searches with the variables of `environment`.
  std::optional<Hit> search(const Directive &directive, Span range) {
    return searcher.search(directive, range, environment.read(*directive.pattern));
  }

  /// Whether it uses a variable whose definition is gone.
  bool isOrphan(const Mention &mention) {
    return mention.role == Mention::Role::Use && environment[mention.variable].orphaned;
  }

  /// The first later directive that reads what a directive defines, or `none`.
  uint32_t firstReaderOf(uint32_t directive, VariableId variable) const {
    auto reader = firstReaders_.find({directive, variable});
    return reader == firstReaders_.end() ? none : reader->second;
  }

  const Document &document;
  size_t call;
  /// A script wrote the checks. They record what the output was, and claim nothing of their own.
  bool generated = false;
  OutputSearcher searcher;
  Environment environment;
  ReplacementWriter writer;

private:
  std::map<std::pair<uint32_t, VariableId>, uint32_t> firstReaders_;
};

} // namespace filecheck::repairing
