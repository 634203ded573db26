// The value of each capture and numeric expression, to be shown after it.
#pragma once

#include "core/model/analysis.h"

namespace filecheck {

struct InlayHint {
  Position position; ///< Just after the block.
  std::string label; ///< It may hold bytes that are not UTF-8.

  bool operator==(const InlayHint &) const = default;
};

/// For lines `[firstLine, endLine)`, in order. A directive that does not match has none.
std::vector<InlayHint> inlayHints(const Analysis &analysis, uint32_t firstLine, uint32_t endLine);

} // namespace filecheck
