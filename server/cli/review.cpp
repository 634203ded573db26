#include "server/cli/review.h"

#include "core/features/lints/codes.h"

#include <algorithm>

namespace filecheck {
namespace {

bool movesLines(const ReviewFinding &finding) {
  return std::ranges::any_of(finding.edits, [](const TextEdit &edit) {
    return edit.newText.find('\n') != std::string::npos;
  });
}

} // namespace

void reviewFile(FileReport &file, Analysis analysis, Runner &runner, const ReviewRequest &request,
                const FixOptions *fix) {
  Review review = reviewTest(file.test, analysis, file.report, runner, request);
  if (fix && file.report.verdict == Verdict::Pass) {
    std::vector<ReviewFinding> wanted = weakLintsOf(file.report.diagnostics);
    for (const Diagnostic &lint : file.report.diagnostics)
      if (lint.code.starts_with("fragile-") && !lint.fixes.empty() &&
          (lint.fixes.front().certain || lint.code == lints::code::fragileNumber))
        wanted.push_back({lint, std::nullopt, lint.fixes.front().edits});
    std::ranges::copy(review.findings, std::back_inserter(wanted));
    auto tighten = [&] {
      return editIfPassing(file, analysis, combineFixes(analysis, wanted), runner, *fix);
    };
    // A new line moves the code below it, and the checks may spell its line numbers.
    bool fixed = tighten() || (std::erase_if(wanted, movesLines) > 0 && tighten());
    if (fixed && !fix->previews)
      review = reviewTest(file.test, analysis, file.report, runner, request);
  }
  std::vector<Diagnostic> &all = file.report.diagnostics;
  for (ReviewFinding &finding : review.findings)
    all.push_back(std::move(finding.diagnostic));
}

} // namespace filecheck
