// Makes new directive lines that look like the file's own.
#pragma once

#include "core/host/comments.h"
#include "core/model/document.h"

namespace filecheck {

struct LineStyle {
  std::string lead;           ///< What comes before the prefix: `  // `.
  uint32_t colonColumn = 0;   ///< Heads are padded on the left to end here, if it is not 0.
  uint32_t patternColumn = 0; ///< Heads are padded on the right up to here.
  bool blanksCount = false;   ///< The flags make a blank after the colon part of the pattern.
  std::string_view ending;

  /// `head` is like `CHECK-NEXT`, without the colon. The result has its line end.
  std::string line(std::string_view head, std::string_view pattern) const;
};

/// For lines that `call` will read, and that go in before `line`.
LineStyle styleAt(const Document &document, size_t call, uint32_t line);

/// Puts whole lines before `line`, which may be past a last line that has no line end.
TextEdit insertLines(const Text &text, uint32_t line, std::string lines);

} // namespace filecheck
