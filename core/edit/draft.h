// The directives for some lines of one call's output, before they have a prefix or a place.
#pragma once

#include "core/edit/pattern_writer.h"

namespace filecheck {

struct DraftLine {
  std::string_view suffix; ///< `-NEXT`, or nothing.
  std::string pattern;
  uint32_t outputLine = 0;
  uint32_t indent = 0; ///< That of the output line.

  bool readsLike(const DraftLine &other) const {
    return suffix == other.suffix && pattern == other.pattern;
  }
};

using Draft = std::vector<DraftLine>;

struct DraftRequest {
  std::vector<uint32_t> lines; ///< In order. A function's header becomes a label.
  uint32_t previous = none;    ///< The output line on which the directive before ends.
  bool labelIsOnlyName = false;
  std::string_view partOfName; ///< If set, such a label has only this, as calls mangle it unalike.
  bool withSignature = true;
  uint32_t labelEnd = none; ///< If a label is there already, the offset at which its match ends.
};

Draft draftLines(PatternWriter &writer, CaptureNames &names, const DraftRequest &request);

std::vector<uint32_t> linesFrom(uint32_t first, uint32_t end);

} // namespace filecheck
