// Finds and edits comments such as `expected-error@+1 {{text}}`. It never judges one.
#pragma once

#include "core/features/verify/report.h"
#include "core/model/document.h"

namespace filecheck::verify {

/// One `PREFIX-SEVERITY ... {{text}}`. Spans are columns of its line.
struct Expectation {
  uint32_t line = 0;
  Span whole;
  Span severity; ///< With any `-re`.
  Span text;
  std::optional<uint32_t> target; ///< The line that it is about, where the comment shows that.
  bool isCounted = false;         ///< It stands for several diagnostics.
};

class Expectations {
public:
  explicit Expectations(const Document &document);

  /// The comment on `line` that a report of a missing diagnostic is about.
  std::optional<Expectation> find(uint32_t line, const Mismatch &missing) const;

  // Each is empty if no edit is sure to leave the test's other claims as they are.
  std::vector<TextEdit> add(uint32_t line, std::string_view prefix,
                            const Mismatch &unexpected) const;
  std::vector<TextEdit> reword(const Expectation &expectation, const Mismatch &unexpected) const;
  std::vector<TextEdit> remove(const Expectation &expectation, bool isMlirs) const;

private:
  std::optional<uint32_t> targetOf(uint32_t line, std::string_view designator) const;
  /// Whether a line may be added or removed before `line`, with every offset still right.
  bool mayShift(uint32_t line, uint32_t ignored = UINT32_MAX) const;
  bool takesTrailingComment(uint32_t line) const;
  /// Erases a part of a comment, and the comment's mark if nothing else is left.
  TextEdit erase(uint32_t line, Span span) const;

  const Document &document_;
  const Text &text_;
  std::vector<std::pair<uint32_t, int64_t>> offsets_; ///< From a line, to the line that it names.
};

} // namespace filecheck::verify
