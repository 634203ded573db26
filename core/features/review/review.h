// Would this test notice a bug? See docs/review.md.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

#include <optional>

namespace filecheck {

/// A bug, as the change that it would make to a call's output.
struct OutputChange {
  size_t call = 0;
  TextEdit edit; ///< Of `Output::original()`.
};

struct ReviewFinding {
  /// Its fix, if it has one, has been tried: the test passes with it, and catches `survivor`.
  Diagnostic diagnostic;
  std::optional<OutputChange> survivor; ///< The call passes in spite of it.
  /// Its fix before `@LINE` offsets were moved, in which form it can be joined with others.
  std::vector<TextEdit> edits;
  /// Further lines of the test in which, or next to which, an edit may answer it.
  LineSpan scope;
};

struct ReviewOptions {
  /// Whether a finding with a code may be reported on a line. By default all may.
  std::function<bool(std::string_view code, uint32_t line)> wants;
  /// By call, what tools without the patch produce. Empty if there are none to compare with.
  std::vector<CallOutput> unpatched;
  /// A script decides what the checks say, so only what that script cannot mend is reported.
  bool generated = false;
  std::stop_token stop;
};

/// Looks at the calls that pass. The findings are ranked, the most important first.
std::vector<ReviewFinding> findWeaknesses(const Analysis &analysis, const ReviewOptions &options);

/// The fixes of the findings, as far as the test passes with them together.
std::vector<TextEdit> combineFixes(const Analysis &analysis,
                                   std::span<const ReviewFinding> findings,
                                   const std::stop_token &stop = {});

} // namespace filecheck
