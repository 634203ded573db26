// Definitions and references of variables and prefixes.
#pragma once

#include "core/model/document.h"

namespace filecheck {

struct Reference {
  Location location;
  bool isDefinition = false; ///< A capture, a `-D`, or the flag that enables a prefix.

  auto operator<=>(const Reference &) const = default;
};

/// For a use, the definitions that reach it in any call. For a prefix, the flags that enable it.
/// Empty when `position` is on neither.
std::vector<Location> findDefinitions(const Document &document, Position position);

/// Every mention of the one variable or prefix at `position`, in document order.
std::vector<Reference> findReferences(const Document &document, Position position);

} // namespace filecheck
