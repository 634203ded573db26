#include "core/review.h"

#include "core/features/lints/ignore_comments.h"
#include "core/features/repair/generated.h"

#include <algorithm>
#include <set>

namespace filecheck {

std::function<bool(std::string_view, uint32_t)>
enabledCodes(const Text &text, std::span<const std::string> disabled) {
  std::set<std::string, std::less<>> off(disabled.begin(), disabled.end());
  for (size_t at = 0;
       (at = text.bytes().find("filecheck-ignore-file", at)) != std::string_view::npos; ++at)
    for (std::string_view code : lints::codesIgnoredInFile(text.line(text.positionOf(at).line)))
      off.emplace(code);
  return [&text, off = std::move(off)](std::string_view code, uint32_t line) {
    return !off.contains(code) && !lints::isIgnoredAt(text, line, code);
  };
}

std::vector<ReviewFinding> review(const Analysis &analysis, std::span<const Diagnostic> diagnostics,
                                  std::span<const std::string> disabled, ReviewOptions options) {
  const Text &text = analysis.document->text();
  // A line that a lint warns of has had its say.
  std::set<uint32_t> warned;
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.severity <= Severity::Warning && !diagnostic.outputNotes.empty())
      warned.insert(diagnostic.range.start.line);
  options.generated = updateScriptOf(text).has_value();
  options.wants = [&, isEnabled = enabledCodes(text, disabled),
                   wants = std::move(options.wants)](std::string_view code, uint32_t line) {
    return isEnabled(code, line) && !warned.contains(line) && (!wants || wants(code, line));
  };
  return findWeaknesses(analysis, options);
}

std::vector<ReviewFinding> weakLintsOf(std::span<const Diagnostic> diagnostics) {
  std::vector<ReviewFinding> findings;
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.code.starts_with("weak-") && !diagnostic.fixes.empty())
      findings.push_back({diagnostic, std::nullopt, diagnostic.fixes.front().edits});
  return findings;
}

} // namespace filecheck
