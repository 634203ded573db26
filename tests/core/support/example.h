// A test written as marked-up text, parsed and matched against outputs that the test gives.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

/// In the text, `‸` is the cursor and `«...»` a range: FileCheck gives a meaning to all ASCII
/// brackets. The calls are those that its RUN lines spell, with confirmed flags. A text without
/// any has one call, with `flags`.
class Example {
public:
  explicit Example(std::string_view marked, std::vector<std::string> outputs = {},
                   std::vector<std::string> flags = {});

  const Document &document() const { return *analysis.document; }
  const Text &text() const { return analysis.document->text(); }
  std::string slice(Range range) const { return std::string(text().slice(range)); }

  /// The text after some edits.
  std::string applied(std::span<const TextEdit> edits) const { return applyEdits(text(), edits); }

  /// One line for each diagnostic: `3 no-match «4»`, with lines counted from 1.
  std::vector<std::string> summarise(std::span<const Diagnostic> diagnostics) const;

  Position cursor;
  std::vector<Range> ranges;
  Analysis analysis;
};

// For GoogleTest's messages.
std::ostream &operator<<(std::ostream &stream, const Range &range);
std::ostream &operator<<(std::ostream &stream, const Diagnostic &diagnostic);

} // namespace filecheck
