#include "core/features/repair/quick_fixes.h"

#include "core/edit/line_edits.h"
#include "core/edit/verifier.h"
#include "core/features/repair/proposals.h"

#include <algorithm>

namespace filecheck {
namespace {

using namespace repairing;

/// Calls that disagree about a line seldom have a fix that suits them all.
constexpr size_t maxCallsToAsk = 3;

bool makesLinePass(const Trial &trial, uint32_t line) {
  if (!trial.objections().empty())
    return false;
  // An edit elsewhere, or of other lines, has to help this one too.
  for (size_t call = 0; call < trial.after.results.size(); ++call) {
    const CheckFile &checks = trial.after.document->checks(call);
    const Trace *trace = trial.after.results[call].recovered.get();
    for (uint32_t index = 0; index < checks.directives.size(); ++index)
      if (trial.revision.originOf(checks.directives[index].line) == line &&
          !(trace && passes(*trace, index)))
        return false;
  }
  return true;
}

} // namespace

bool isMismatch(const Diagnostic &diagnostic) {
  return diagnostic.code == "no-match" || diagnostic.code == "wrong-line" ||
         diagnostic.code == "excluded-match";
}

std::vector<Fix> quickFixes(const Analysis &analysis, const Diagnostic &diagnostic,
                            const std::stop_token &stop) {
  const Document &document = *analysis.document;
  uint32_t line = diagnostic.range.start.line;
  std::vector<Fix> fixes;
  std::vector<std::vector<TextEdit>> tried;
  for (size_t call = 0, asked = 0; isMismatch(diagnostic) && call < analysis.results.size() &&
                                   asked < maxCallsToAsk && fixes.empty();
       ++call) {
    const Trace *trace = analysis.results[call].recovered.get();
    uint32_t index = document.checks(call).directiveAt(diagnostic.range.start);
    const Failure *failure =
        trace && trace->complete && index != none ? trace->failureOfDirective(index) : nullptr;
    if (!failure)
      continue;
    ++asked;
    for (Alternatives &alternatives : proposeFixes(document, call, *trace, *failure)) {
      for (Fix &fix : alternatives) {
        sortEdits(fix.edits);
        if (std::ranges::count(tried, fix.edits) > 0 || stop.stop_requested())
          continue;
        tried.push_back(fix.edits);
        if (Trial trial(analysis, fix.edits, stop);
            makesLinePass(trial, line) && !stop.stop_requested()) {
          fixes.push_back({std::move(fix.title), trial.edits()});
          break;
        }
      }
    }
  }
  return fixes;
}

} // namespace filecheck
