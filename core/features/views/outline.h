// The RUN lines and labels of a test.
#pragma once

#include "core/model/document.h"

namespace filecheck {

struct Script;

struct OutlineEntry {
  enum class Kind { Command, Label };

  Kind kind = Kind::Label;
  std::string name;   ///< The command, or the label's pattern. Never blank.
  std::string detail; ///< `RUN`, or the label's prefix.
  Range selection;    ///< The RUN line or the label.
  Range range;        ///< With the directives that a label heads. No two overlap.
};

/// In document order.
std::vector<OutlineEntry> outline(const Document &document, const Script &script);

} // namespace filecheck
