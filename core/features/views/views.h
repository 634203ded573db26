// What an editor draws around the checks: colours, values, and an outline of RUN lines and labels.
#pragma once

#include "core/model/analysis.h"
#include "core/model/document.h"

namespace filecheck {

/// A part of a directive that some call reads. A line that only looks like a directive has none,
/// and so keeps the colour of a comment.
struct Highlight {
  enum class Kind : uint8_t { Head, Text, Regex, Definition, Use, Number, Punctuation };

  Range range; ///< On one line, and not empty.
  Kind kind = Kind::Head;

  bool operator==(const Highlight &) const = default;
};

/// For lines `[firstLine, endLine)`. In order, and no two overlap.
std::vector<Highlight> highlights(const Document &document, uint32_t firstLine, uint32_t endLine);

/// The value of a capture or a numeric expression.
struct InlayHint {
  Position position; ///< Just after the block.
  std::string label; ///< It may hold bytes that are not UTF-8.

  bool operator==(const InlayHint &) const = default;
};

/// For lines `[firstLine, endLine)`, in order. A directive that does not match has none.
std::vector<InlayHint> inlayHints(const Analysis &analysis, uint32_t firstLine, uint32_t endLine);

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
