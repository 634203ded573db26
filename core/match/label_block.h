// The directives up to a label, and the part of the output that they may match.
#pragma once

#include "core/syntax/directive.h"

namespace filecheck {

struct LabelBlock {
  uint32_t first = 0;
  uint32_t label = 0; ///< The label that ends it; the number of directives for the last block.
  Span region;        ///< Up to the end of that label's match.
  uint32_t labelSearch = none;
};

/// Whether a directive's match may come after `gap`, the text since the match before.
inline bool isOnRequiredLine(const Directive &directive, std::string_view gap) {
  if (!directive.isTiedToLine())
    return true;
  // To FileCheck a lone CR is a line end too, and a CR next to a LF is part of it.
  int lineEnds = 0;
  auto endsLine = [&](size_t at) {
    return at < gap.size() && (gap[at] == '\n' || gap[at] == '\r');
  };
  for (size_t at = 0; at < gap.size() && lineEnds < 2; ++at) {
    if (endsLine(at)) {
      ++lineEnds;
      at += endsLine(at + 1) && gap[at + 1] != gap[at];
    }
  }
  return lineEnds == (directive.kind == Directive::Kind::Same || directive.leads ? 0 : 1);
}

} // namespace filecheck
