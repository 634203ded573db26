#include "core/diagnose.h"

#include "core/features/diagnostics/findings.h"
#include "core/features/lints/lints.h"

#include <algorithm>

namespace filecheck {

std::vector<Diagnostic> findErrors(const Analysis &analysis) {
  const Document &document = *analysis.document;
  Findings findings(document);
  for (size_t call = 0; call < document.calls().size(); ++call) {
    // Under `not`, whatever stops FileCheck is what the test is about.
    if (!document.calls()[call].negated && !document.calls()[call].commandLine.printsOnly)
      findStaticErrors(document, call, findings);
    findFailures(analysis, call, findings);
  }
  return findings.merge();
}

std::vector<Diagnostic> diagnose(const Analysis &analysis, const DiagnoseOptions &options) {
  std::vector<Diagnostic> diagnostics = findErrors(analysis);
  for (Diagnostic &diagnostic : diagnostics) {
    addSlipFixes(*analysis.document, diagnostic);
    if (options.failureExpected && diagnostic.severity == Severity::Error)
      diagnostic.severity = Severity::Information;
  }
  std::ranges::move(findLints(analysis, options.disabledLints, options.setup),
                    std::back_inserter(diagnostics));
  std::ranges::stable_sort(diagnostics, {},
                           [](const Diagnostic &diagnostic) { return diagnostic.range.start; });
  return diagnostics;
}

} // namespace filecheck
