// What a review looks for. Each pass proposes findings, and review.cpp confirms, merges and ranks.
#pragma once

#include "core/features/review/codes.h"
#include "core/features/review/subject.h"

namespace filecheck::reviewing {

/// Neither its survivor nor its fixes have been tried. The fixes are alternatives, the best first.
struct Suspicion : ReviewFinding {
  /// Those with the same code and remedy become one finding. Empty for one that stands alone.
  std::string remedy;
};

using Suspicions = std::vector<Suspicion>;

/// Adds a warning, to be filled in.
inline Suspicion &suspect(Suspicions &suspicions, const char *code, Range range,
                          std::string message) {
  return suspicions.emplace_back(Suspicion{{{range, Severity::Warning, code, std::move(message)}}});
}

/// Adds a warning that the check in `range` passes if `span` of the output becomes `text`. All
/// those of a code have one remedy.
Suspicion &suspectChange(const Subject &subject, const ReviewedCall &call, const char *code,
                         Range range, Span span, std::string text, Suspicions &suspicions);

// Changes that get through.
void tryLostLines(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
void tryNumbers(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
void tryOpcodes(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
void tryOperands(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
/// The change is that the tool does nothing to a function.
void tryInputs(const Subject &subject, Suspicions &suspicions);

// Checks that are answered by the wrong text, or by none.
void findStrayChecks(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
void findDeadNots(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);

// Text without checks.
void findUncheckedFunctions(const Subject &subject, Suspicions &suspicions);
void findLowCounts(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);
void findWrappedLines(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions);

/// What passes on `ReviewOptions::unpatched` too.
void compareWithUnpatched(const Subject &subject, Suspicions &suspicions);

/// Adds a directive below another one, with that one's prefix.
TextEdit addDirective(const Subject &subject, const ReviewedCall &call, uint32_t after,
                      std::string_view suffix, std::string_view pattern);

/// The line of a function's header, as far as its name, in the test.
Range headerRange(const Subject &subject, uint32_t source);

} // namespace filecheck::reviewing
