// Waking a dead line may fail the test, so each fix is tried. One that only respells a check is
// matched against the outputs of the run before, and the text that results is then run for real.
#include "server/cli/lint_fix.h"

#include "core/edit/line_edits.h"
#include "core/features/lints/codes.h"
#include "core/text/substrings.h"
#include "server/run/result/unified_diff.h"
#include "server/run/system/user_file.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

struct LintFix {
  const Diagnostic *diagnostic = nullptr;
  const Fix *fix = nullptr;
  std::string objection; ///< Why it is not made.

  bool deletes() const { return !fix->certain; }
  bool wakes() const { return diagnostic->unnecessary && !deletes(); }
  bool addsRequirement() const {
    return isOneOf(diagnostic->code, {lints::code::fragileAsserts, lints::code::fragileBackEnd});
  }
};

bool overlap(const Fix &a, const Fix &b) {
  return std::ranges::any_of(a.edits, [&](const TextEdit &x) {
    return std::ranges::any_of(b.edits, [&](const TextEdit &y) {
      return x == y || (x.range.start < y.range.end && y.range.start < x.range.end);
    });
  });
}

std::vector<LintFix> chooseFixes(const Report &report, bool deletesDead) {
  std::vector<LintFix> chosen;
  for (const Diagnostic &diagnostic : report.diagnostics) {
    auto fix = std::ranges::find_if(diagnostic.fixes, [&](const Fix &offered) {
      return offered.certain || (deletesDead && diagnostic.code == lints::code::deadPrefix &&
                                 offered.edits.front().newText.empty());
    });
    if (diagnostic.severity <= Severity::Warning && fix != diagnostic.fixes.end() &&
        std::ranges::none_of(chosen, [&](auto &other) { return overlap(*other.fix, *fix); }))
      chosen.push_back({&diagnostic, &*fix});
  }
  return chosen;
}

Revision revise(const Test &test, std::span<const LintFix> fixes) {
  std::vector<TextEdit> edits;
  for (const LintFix &candidate : fixes)
    if (candidate.objection.empty())
      edits.insert(edits.end(), candidate.fix->edits.begin(), candidate.fix->edits.end());
  sortEdits(edits);
  Revision revision(test.text);
  revision.advance(edits);
  return revision;
}

bool lacksTools(const Run &run) {
  return run.state == Run::State::Refused ||
         std::ranges::any_of(run.problems, [](const RunProblem &problem) {
           return isOneOf(problem.code, {"missing-tool", "unknown-substitution", "bad-config"});
         });
}

class FixTrials {
public:
  FixTrials(const Test &test, std::shared_ptr<const Run> run, Runner &runner)
      : test_(test), run_(std::move(run)), runner_(runner),
        before_(judgeText(Revision(test.text), false).verdict) {}

  /// Gives an objection to each fix with which the test does not pass.
  void sift(std::span<LintFix> fixes) const {
    if (judgeText(revise(test_, fixes), false).verdict != Verdict::Pass)
      siftInTurn(fixes, false);
    Revision kept = revise(test_, fixes);
    // The commands may read the check lines too.
    if (before_ == Verdict::Pass && !kept.changes().empty() &&
        judgeText(kept, true).verdict != Verdict::Pass)
      siftInTurn(fixes, true);
  }

private:
  Report judgeText(const Revision &revision, bool alwaysRuns) const {
    FileReport file{"", editTest(test_, revision.current())};
    bool runs = alwaysRuns || file.test.identity != test_.identity ||
                file.test.text->lineCount() != test_.text->lineCount();
    file.evaluate(runs ? runner_.run(file.test) : run_);
    return std::move(file.report);
  }

  void siftInTurn(std::span<LintFix> fixes, bool alwaysRuns) const {
    for (size_t at = 0; at < fixes.size(); ++at) {
      if (!fixes[at].objection.empty())
        continue;
      Revision revision = revise(test_, fixes.first(at + 1));
      fixes[at].objection = objectionTo(fixes[at], revision, judgeText(revision, alwaysRuns));
    }
  }

  std::string objectionTo(const LintFix &fix, const Revision &revision, const Report &after) const {
    if (after.verdict == Verdict::Pass || (fix.addsRequirement() && before_ != Verdict::Pass))
      return {};
    auto error = std::ranges::find(after.diagnostics, Severity::Error, &Diagnostic::severity);
    if (before_ != Verdict::Pass)
      return "not fixed, as the test does not pass here, and so cannot vouch for the fix";
    if (error == after.diagnostics.end())
      return "not fixed, as the test passes here, and would no longer run";
    uint32_t line = revision.placeOf(error->range.start.line);
    std::string_view cause = std::string_view(error->message).substr(0, error->message.find('\n'));
    if (fix.wakes() && line == fix.diagnostic->range.start.line)
      return fmt::format("this check has been false all along ({})", cause);
    return fmt::format("not fixed, as line {} would then fail ({})", line + 1, cause);
  }

  const Test &test_;
  std::shared_ptr<const Run> run_;
  Runner &runner_;
  Verdict before_;
};

} // namespace

std::vector<Diagnostic> fixLints(FileReport &file, Runner &runner, const FixOptions &options) {
  std::vector<LintFix> fixes = chooseFixes(file.report, options.deletesDead);
  if (fixes.empty())
    return {};
  std::shared_ptr<const Run> run = file.test.runnable() ? runner.run(file.test) : nullptr;
  FixReport report;
  report.untried = !run || lacksTools(*run);
  if (!report.untried)
    FixTrials(file.test, run, runner).sift(fixes);

  Revision revision = revise(file.test, fixes);
  std::vector<Diagnostic> refused;
  for (const LintFix &fix : fixes) {
    if (fix.objection.empty()) {
      report.woken += fix.wakes() ? fix.fix->edits.size() : 0;
      continue;
    }
    Diagnostic &left = refused.emplace_back(*fix.diagnostic);
    left.message = fmt::format("{}: {}", fix.objection, left.message);
    for (uint32_t line = 0; !options.previews && line < revision.current()->lineCount(); ++line)
      if (revision.originOf(line) == fix.diagnostic->range.start.line)
        left.range.start.line = left.range.end.line = line;
  }
  if (revision.changes().empty())
    return refused;

  report.count(revision);
  if (options.previews) {
    report.diff = unifiedDiff(file.name, revision);
  } else {
    saveUserFile(file.test.path, file.test.text->bytes(), revision.current()->bytes());
    file.test = editTest(file.test, revision.current());
    file.evaluate(nullptr);
  }
  file.fix = std::move(report);
  return refused;
}

} // namespace filecheck
