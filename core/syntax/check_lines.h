// Which part of a document a call reads.
#pragma once

#include <cstdint>

namespace filecheck {

/// The lines of a document that make up a check file: all of them, or a `split-file` part.
struct CheckLines {
  uint32_t first = 0;
  uint32_t end = UINT32_MAX;
  uint32_t numberOfFirst = 1; ///< The value of `@LINE` on line `first`.

  bool contains(uint32_t line) const { return first <= line && line < end; }
  bool operator==(const CheckLines &) const = default;
};

} // namespace filecheck
