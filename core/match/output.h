// What one FileCheck call reads on its input.
#pragma once

#include "core/text/text.h"

#include <optional>

namespace filecheck {

/// Immutable, and shared by every analysis until the tools run again.
class Output {
public:
  explicit Output(std::string bytes);

  /// The bytes as the tool wrote them.
  const Text &original() const { return original_; }

  /// What patterns are matched against: CRLF is LF, and each run of blanks is one space unless
  /// whitespace is strict. It has the same lines as the original.
  const Text &canonical(bool strictWhitespace) const;

  /// Maps bytes of the canonical text back to the original.
  Range originalRange(Span span, bool strictWhitespace) const;

private:
  Text original_;
  // Each is absent when it would equal the original.
  std::optional<Text> strict_;
  std::optional<Text> collapsed_;
};

} // namespace filecheck
