// The parts into which `split-file` cuts a test.
#pragma once

#include "core/script/call.h"
#include "core/text/text.h"

#include <optional>

namespace filecheck {

struct FilePart {
  std::string name;
  uint32_t first = 0;        ///< The line after the marker.
  uint32_t end = UINT32_MAX; ///< The next marker's line.

  /// `leadingLines` is the flag of `split-file` that keeps line numbers.
  CheckLines checkLines(bool leadingLines) const {
    return {first, end, leadingLines ? first + 1 : 1};
  }
  bool operator==(const FilePart &) const = default;
};

/// The name that `line` gives to the part after it, if it is a marker.
std::optional<std::string_view> partMarker(std::string_view line);

std::vector<FilePart> findParts(const Text &text);

} // namespace filecheck
