// Writes text of the output for a repair, in the manner of the checks around it.
#pragma once

#include "core/edit/pattern_writer.h"
#include "core/features/repair/environment.h"

namespace filecheck::repairing {

class ReplacementWriter {
public:
  /// All three must outlive it. It writes with the variables that `environment` has at the time.
  ReplacementWriter(const Document &document, const Trace &trace, const Environment &environment);

  /// Says among which of the call's directives the next patterns go.
  void enter(DirectiveSpan directives);

  /// With variables for the values that they hold. With `mayCapture`, unstable numbers become
  /// regexes, and other SSA values captures, if the checks around have any.
  std::string write(Span span, bool mayCapture);
  /// The use of a variable that stands for the word at `span`, if one holds it.
  std::optional<std::string> useFor(Span span);
  /// The line on which the SSA value at `span` is computed, or `none` if it is no such value.
  uint32_t definitionOf(Span span);

  /// The part of an output line that a check of it covers.
  Span contentOf(uint32_t line) const { return writer_.contentOf(line); }
  const ir::Functions &functions() const { return writer_.functions(); }

private:
  std::string writeStable(Span span, bool mayCapture);
  std::string withOrphansNames(std::string pattern) const;
  std::string_view spacedText(Span span) const;

  const Document &document_;
  const Trace &trace_;
  const Environment &environment_;
  PatternWriter writer_;
  uint32_t line_ = 0;
  bool captures_ = false;
  std::optional<CaptureNames> names_;     ///< Made when first needed, as that reads the whole file.
  std::optional<CaptureNames> unwritten_; ///< For patterns that are only looked at.
};

/// The words of `span`, a part of one line of `trace.text()`, as spans of that text.
std::vector<Span> wordsIn(const Trace &trace, Span span);

} // namespace filecheck::repairing
