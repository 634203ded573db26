#include "core/diagnose.h"

#include "core/features/diagnostics/findings.h"
#include "core/features/lints/lints.h"
#include "core/features/lints/prefixes.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck {

namespace {

/// Whether a lint calls a line dead whose prefix is one of `others`.
bool isAboutOtherPrefix(const Document &document, const Diagnostic &lint,
                        std::span<const std::string> others) {
  std::string_view prefix =
      lints::withoutSuffix(leading(document.text().slice(lint.range), isPrefixCharacter));
  return lint.unnecessary && std::ranges::count(others, prefix) > 0 &&
         std::ranges::none_of(document.calls(),
                              [&](const Call &call) { return call.flags().enables(prefix); });
}

} // namespace

std::vector<Diagnostic> findErrors(const Analysis &analysis, std::span<const size_t> skippedCalls) {
  const Document &document = *analysis.document;
  Findings findings(document);
  for (size_t call = 0; call < document.calls().size(); ++call) {
    if (std::ranges::count(skippedCalls, call) > 0)
      continue;
    // Under `not`, whatever stops FileCheck is what the test is about.
    if (!document.calls()[call].negated && !document.calls()[call].commandLine.printsOnly)
      findStaticErrors(document, call, findings);
    findFailures(analysis, call, findings);
  }
  return findings.merge();
}

std::vector<Diagnostic> diagnose(const Analysis &analysis, const DiagnoseOptions &options) {
  std::vector<Diagnostic> diagnostics = findErrors(analysis, options.overruledCalls);
  for (Diagnostic &diagnostic : diagnostics) {
    addSlipFixes(*analysis.document, diagnostic);
    if (options.failureExpected && diagnostic.severity == Severity::Error)
      diagnostic.severity = Severity::Information;
  }
  std::vector<Diagnostic> found = findLints(analysis, options.disabledLints, options.setup);
  diagnostics.reserve(diagnostics.size() + found.size());
  for (Diagnostic &lint : found)
    if (!isAboutOtherPrefix(*analysis.document, lint, options.otherPrefixes))
      diagnostics.push_back(std::move(lint));
  std::ranges::stable_sort(diagnostics, {},
                           [](const Diagnostic &diagnostic) { return diagnostic.range.start; });
  return diagnostics;
}

} // namespace filecheck
