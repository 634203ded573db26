// The lints, by what they look at. `findLints` repeats a pass only when that has changed.
#pragma once

#include "core/features/lints/outline.h"
#include "core/features/lints/unread_line.h"
#include "core/ir/function_index.h"
#include "core/match/trace.h"
#include "core/model/diagnostic.h"

#include <functional>

namespace filecheck::lints {

/// A part of an output that a check can match without checking anything.
struct IncidentalText {
  enum class Kind : uint8_t {
    Path, ///< Of a source file, without its extension.
    Echo, ///< The pattern of a quoted check line.
  };

  Span span;
  Kind kind = Kind::Path;
};

/// In order, and without overlaps.
std::vector<IncidentalText> findIncidentalText(std::string_view output, const Flags &flags);

using Diagnostics = std::vector<Diagnostic>;

/// A call's flags. Only what this document spells is reported.
void lintFlags(const Document &document, size_t call, Diagnostics &diagnostics);

/// One directive. The diagnostics have no notes, and they and their fixes are all on its line.
void lintDirective(const Text &text, const Call &call, const Directive &directive,
                   Diagnostics &diagnostics);

/// The lines that look like directives, but that no call reads.
Diagnostics lintUnreadLines(const Document &document, std::span<const UnreadLine> unreadLines);
/// Whether two versions with the same unread lines have the same such lints.
bool judgeUnreadLinesAlike(const Document &a, const Document &b);

/// The checks that match, or could match, a path or their own echo.
void lintIncidentalMatches(const Trace &trace, size_t call,
                           std::span<const IncidentalText> incidentals, Diagnostics &diagnostics);

/// The checks that match only a part of a number or a word.
void lintPartialMatches(const Trace &trace, size_t call, const ir::FunctionIndex &functions,
                        Diagnostics &diagnostics);

/// The checks that are written for one function of the output, and match after its end.
void lintStrayMatches(const Text &text, const Trace &trace, size_t call,
                      const ir::FunctionIndex &functions, Diagnostics &diagnostics);

/// A search of a label's block, kept so that the next version need not repeat it.
struct BlockSearch {
  Span range;
  const Pattern *pattern = nullptr;
  bool forLabel = false;
  std::optional<Span> found;
};

/// Searches each block again: for the function that its label meant, or for text that a NOT just
/// misses. `earlier` is the last result for the same output, whose check file is still alive.
std::vector<BlockSearch> lintBlocks(const Trace &trace, size_t call, const Outline &outline,
                                    std::span<const BlockSearch> earlier, Diagnostics &diagnostics);

/// Perl's syntax in a POSIX regex, where it silently means something else. One diagnostic is for
/// the whole pattern. `locate` says where a part of the pattern is written.
std::optional<Diagnostic> lintRegexes(const Pattern &pattern,
                                      const std::function<Range(Span)> &locate);

} // namespace filecheck::lints
