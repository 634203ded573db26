// The variables that a directive can use, and their values.
#pragma once

#include "core/match/trace.h"

namespace filecheck {

struct ScopedVariable {
  std::string_view name;
  bool numeric = false;
  uint32_t pattern = 0;   ///< What defines it, as numbered by `CheckFile::pattern`.
  std::string_view value; ///< Null if there is no trace, or its definition did not match.
};

/// For a directive at `index` in `checks.directives`, the latest definitions first. `trace` is one
/// of `checks`, or null.
std::vector<ScopedVariable> variablesBefore(const CheckFile &checks, const Trace *trace,
                                            uint32_t index);

/// Where a directive is in the output, or where recovery took it to be. Null for a NOT.
const Search *placeOf(const Trace &trace, uint32_t directive);

} // namespace filecheck
