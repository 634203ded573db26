// The variable or prefix at a position, and every place that names it.
#pragma once

#include "core/model/bindings.h"
#include "core/model/document.h"

namespace filecheck {

struct Symbol {
  Range range;
  std::string_view name;
  std::optional<VariableId> variable; ///< Absent for a prefix.
};

std::optional<Symbol> symbolAt(const Document &document, Position position);

/// A mention of a variable, as one call reads it.
struct Occurrence {
  size_t call = 0;
  Site site;
  std::optional<Location> location; ///< Absent for a flag that no RUN line spells.
  bool defines = false;
};

/// The mentions that links join to the one at `symbol`, over all calls: that group is one variable.
/// A mention is there once for each call that reads it.
std::vector<Occurrence> occurrencesOf(const Document &document, const Symbol &symbol);

/// A flag that enables a prefix. `flag` is an index into the call's `Flags::prefixes`.
struct Enabler {
  size_t call = 0;
  size_t flag = 0;
  std::optional<Location> location; ///< Absent if it is the default, or no RUN line spells it.
};

std::vector<Enabler> enablersOf(const Document &document, std::string_view prefix);

/// The prefix in each directive that has it, in document order.
std::vector<Range> prefixRanges(const Document &document, std::string_view prefix);

} // namespace filecheck
