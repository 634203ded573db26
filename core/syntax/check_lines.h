// Which part of a document a call reads.
#pragma once

#include <cstdint>
#include <vector>

namespace filecheck {

/// The lines of a document that make up a check file: all of them, or a `split-file` part.
struct CheckLines {
  uint32_t first = 0;
  uint32_t end = UINT32_MAX;
  uint32_t numberOfFirst = 1; ///< The value of `@LINE` on line `first`.
  /// In a copy that is matched against the original's output: the values that the lines had there.
  std::vector<uint32_t> earlierNumbers;

  /// The value of `@LINE`.
  uint32_t numberOf(uint32_t line) const {
    return line - first < earlierNumbers.size() ? earlierNumbers[line - first]
                                                : line - first + numberOfFirst;
  }
  bool contains(uint32_t line) const { return first <= line && line < end; }
  bool operator==(const CheckLines &) const = default;
};

} // namespace filecheck
