// Turns lines of output into patterns.
#pragma once

#include "core/edit/capture_names.h"
#include "core/edit/line_style.h"
#include "core/edit/pattern_text.h"
#include "core/ir/values.h"
#include "core/model/scope.h"

#include <map>

namespace filecheck {

/// A value that a variable holds is written as that variable, and a new SSA value or block as a
/// capture, which later lines of the same writer then use. What unstable.h finds
/// becomes a regex. The rest is literal.
///
/// Making one reads the whole output. A copy is cheap, and goes its own way.
class PatternWriter {
public:
  /// `trace` is a call's, and gives the output and the flags. Both must outlive the writer.
  PatternWriter(const Document &document, const Trace &trace);
  /// With another reading of `trace.text()` than as code, such as `ir::functionsOfOutput`.
  PatternWriter(const Document &document, const Trace &trace, ir::Functions functions);

  /// Goes on from just before a directive, with the variables that the trace has there. The index
  /// may be the number of directives. A new writer has no variables.
  void moveBefore(uint32_t directive);
  /// Goes on with just these variables. Of two that hold one value, the first is used.
  void moveTo(std::span<const ScopedVariable> variables);
  /// The same, but it also keeps the captures that it has written.
  void addVariables(std::span<const ScopedVariable> variables);

  /// For all that matters of a line of output, counted from 0. Empty for a blank line.
  std::string writeLine(uint32_t line, CaptureNames &names);
  /// For a part of one line of `Trace::text()`.
  std::string write(Span span, CaptureNames &names);
  /// The same without any variable, as a LABEL needs.
  std::string writeLabel(Span span);

  /// The part of a line that `writeLine` covers, in `Trace::text()`.
  Span contentOf(uint32_t line) const;
  const Trace &trace() const { return *trace_; }
  const ir::Functions &functions() const { return *functions_; }
  /// Whether a value on a line is best captured as `%[[X:.*]]`, and not as `[[X:%.*]]`.
  bool putsSigilOutside(uint32_t line);
  /// Those of the function at a line.
  const ir::Values &valuesAt(uint32_t line);

private:
  /// A variable that holds the end of a word: all of `%x`, or what follows the `v` of `v12`.
  struct Holder {
    std::string use; ///< `[[X]]`
    uint32_t size = 0;
  };
  /// What it holds: a word, and the offset of its definition or function, or `none` if it is
  /// global.
  using Key = std::pair<std::string, uint32_t>;
  struct Line;

  Key keyOf(uint32_t line, const ir::Word &word);
  std::string write(Span span, CaptureNames *names);
  void adoptWaiting();
  void writeWord(Line &line, const ir::Word &word);
  void writeCapture(Line &line, const ir::Word &word, const ir::Value &value);

  const Document *document_;
  const Trace *trace_;
  std::shared_ptr<const ir::Functions> functions_;
  std::shared_ptr<const ir::Values> values_; ///< Of the function that was last asked about.
  std::optional<bool> sigilOutside_; ///< Whether the file prefers `%[[X:.*]]` to `[[X:%.*]]`.
  std::map<Key, Holder> holders_;
  /// From `moveBefore`, by offset. Each becomes a holder when its function is written.
  std::multimap<uint32_t, Holder> waiting_;
};

/// Starts what a listing's pattern has for a line of the test, as in `[[@LINE=12]]`. It becomes an
/// offset once the pattern has a place: see insertion.h.
inline constexpr std::string_view testLineMark = "[[@LINE=";

/// What to call a capture of a value: its own name, or for a number what computes it.
std::string stemOf(const ir::Value &value);

/// A regex for names like this one, which stops at their end.
std::string_view regexForName(std::string_view name);

} // namespace filecheck
