// The parts of the directives that some call reads, for an editor to colour. A line that only looks
// like a directive has none, and so keeps the colour of a comment.
#pragma once

#include "core/model/document.h"

namespace filecheck {

struct Highlight {
  enum class Kind : uint8_t { Head, Text, Regex, Definition, Use, Number, Punctuation };

  Range range; ///< On one line, and not empty.
  Kind kind = Kind::Head;

  bool operator==(const Highlight &) const = default;
};

/// For lines `[firstLine, endLine)`. In order, and no two overlap.
std::vector<Highlight> highlights(const Document &document, uint32_t firstLine, uint32_t endLine);

} // namespace filecheck
