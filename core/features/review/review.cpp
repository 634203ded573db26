// A review plants bugs in the cached output, and matches again:
//
//   ; CHECK: ret i32 12      ret i32 12   ->   ret i32 120     still passes: a survivor
//   ; CHECK: ret i32 12{{$}}                   ret i32 120     fails: so this is its fix
//
// The passes propose only bugs that a check is plainly about. Here each is put to the real matcher,
// and each fix to the verifier and then to the bug that it was made for. Both cost a whole match,
// so only the findings that will be shown are tried, which keeps a review linear in a test's size.
#include "core/features/review/review.h"

#include "core/edit/line_edits.h"
#include "core/edit/line_style.h"
#include "core/edit/verifier.h"
#include "core/features/review/passes.h"
#include "core/model/wording.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

namespace filecheck {
namespace reviewing {

TextEdit addDirective(const Subject &subject, const ReviewedCall &call, uint32_t after,
                      std::string_view suffix, std::string_view pattern) {
  const Directive &model = call.directives[after];
  std::string head = fmt::format("{}{}", call.trace.checks->prefixOf(model), suffix);
  return insertLines(subject.text, model.line + 1,
                     styleAt(subject.document, call.call, model.line + 1).line(head, pattern));
}

Suspicion &suspectChange(const Subject &subject, const ReviewedCall &call, const char *code,
                         Range range, Span span, std::string text, Suspicions &suspicions) {
  OutputChange change = call.replacing(span, std::move(text));
  Suspicion &suspicion = suspect(suspicions, code, range, stillPasses(subject.analysis, change));
  suspicion.diagnostic.outputNotes.push_back(call.note(span, "it matches here"));
  suspicion.survivor = std::move(change);
  suspicion.remedy = code;
  return suspicion;
}

Range headerRange(const Subject &subject, uint32_t source) {
  return subject.text.lineRange(subject.sources[source].line);
}

namespace {

using Edits = std::vector<TextEdit>;

constexpr size_t maxFindings = 12;
constexpr size_t maxSurvivorsTried = 100;
/// A merged finding points to this many of its other places.
constexpr size_t maxLikewise = 3;

Suspicions gather(const Subject &subject) {
  Suspicions suspicions;
  compareWithUnpatched(subject, suspicions);
  findUncheckedFunctions(subject, suspicions);
  if (subject.options.generated)
    return suspicions;
  tryInputs(subject, suspicions);
  for (const auto &call : subject.calls)
    for (auto pass : {findStrayChecks, findWrappedLines, findDeadNots, findLowCounts, tryLostLines,
                      tryOperands, tryOpcodes, tryNumbers})
      if (!subject.options.stop.stop_requested())
        pass(subject, *call, suspicions);
  return suspicions;
}

/// Ranks them, keeps the first of each line, and puts those with one remedy together.
std::vector<Suspicions> merge(const Subject &subject, Suspicions suspicions) {
  std::ranges::stable_sort(suspicions, {}, [](const Suspicion &suspicion) {
    const Diagnostic &diagnostic = suspicion.diagnostic;
    return std::pair(std::ranges::find(code::all, diagnostic.code), diagnostic.range.start.line);
  });
  std::vector<Suspicions> groups;
  std::set<uint32_t> lines;
  std::map<std::pair<std::string, std::string>, size_t> remedies;
  for (Suspicion &suspicion : suspicions) {
    const Diagnostic &diagnostic = suspicion.diagnostic;
    uint32_t line = diagnostic.range.start.line;
    if (!subject.wants(diagnostic.code, line) ||
        (diagnostic.severity == Severity::Warning && !lines.insert(line).second))
      continue;
    size_t group = groups.size();
    if (!suspicion.remedy.empty())
      group = remedies.try_emplace({diagnostic.code, suspicion.remedy}, group).first->second;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(std::move(suspicion));
  }
  return groups;
}

/// Drops the fixes that overlap an earlier one, or repeat it.
std::vector<TextEdit> editsOf(std::span<const Edits *const> fixes) {
  std::map<Position, TextEdit> taken;
  auto clashes = [&](const TextEdit &edit) {
    auto next = taken.lower_bound(edit.range.start);
    return (next != taken.end() && next->first <= edit.range.end) ||
           (next != taken.begin() && edit.range.start < std::prev(next)->second.range.end);
  };
  for (const Edits *fix : fixes)
    if (std::ranges::none_of(*fix, clashes))
      for (const TextEdit &edit : *fix)
        taken.emplace(edit.range.start, edit);
  std::vector<TextEdit> edits;
  edits.reserve(taken.size());
  for (auto &[start, edit] : taken)
    edits.push_back(std::move(edit));
  return edits;
}

/// Adds to `kept` those of `fixes` that the test passes with. A group that it fails with is halved,
/// while `trials` lasts.
void keepPassing(const Analysis &analysis, std::span<const Edits *const> fixes,
                 std::vector<const Edits *> &kept, int &trials, const std::stop_token &stop) {
  if (fixes.empty() || trials-- <= 0)
    return;
  size_t known = kept.size();
  kept.insert(kept.end(), fixes.begin(), fixes.end());
  if (Trial(analysis, editsOf(kept), stop).objections().empty())
    return;
  kept.resize(known);
  if (fixes.size() > 1) {
    keepPassing(analysis, fixes.first(fixes.size() / 2), kept, trials, stop);
    keepPassing(analysis, fixes.subspan(fixes.size() / 2), kept, trials, stop);
  }
}

/// The first of the leader's fixes that holds, joined by those of the others that then do.
std::optional<Fix> verifiedFix(const Subject &subject, std::span<const Suspicion> group) {
  const Suspicion &leader = group.front();
  const std::stop_token &stop = subject.options.stop;
  for (const Fix &fix : leader.diagnostic.fixes) {
    std::vector<const Edits *> kept{&fix.edits}, others;
    if (Trial trial(subject.analysis, editsOf(kept), stop);
        !trial.objections().empty() || (leader.survivor && survives(trial.after, *leader.survivor)))
      continue;
    for (const Suspicion &other : group.subspan(1))
      for (const Fix &like : other.diagnostic.fixes)
        if (like.title == fix.title)
          others.push_back(&like.edits);
    int trials = 8;
    keepPassing(subject.analysis, others, kept, trials, stop);
    return Fix{fix.title, editsOf(kept)};
  }
  return std::nullopt;
}

ReviewFinding conclude(const Subject &subject, std::span<const Suspicion> group) {
  ReviewFinding finding = group.front();
  Diagnostic &diagnostic = finding.diagnostic;
  diagnostic.fixes.clear();
  if (std::optional<Fix> fix = verifiedFix(subject, group)) {
    finding.edits = std::move(fix->edits);
    diagnostic.fixes.push_back({fix->title, Trial(subject.analysis, finding.edits).edits()});
  }
  if (group.size() > 1)
    diagnostic.message += fmt::format(" (and {} like it)", counted(group.size() - 1, "more line"));
  for (const Suspicion &other : group.subspan(1, std::min(group.size() - 1, maxLikewise)))
    diagnostic.notes.push_back({{other.diagnostic.range}, "likewise"});
  return finding;
}

} // namespace
} // namespace reviewing

std::vector<ReviewFinding> findWeaknesses(const Analysis &analysis, const ReviewOptions &options) {
  using namespace reviewing;
  Subject subject(analysis, options);
  std::vector<ReviewFinding> findings;
  size_t tried = 0, warnings = 0;
  for (const Suspicions &group : merge(subject, gather(subject))) {
    if (warnings == maxFindings || options.stop.stop_requested())
      break;
    auto leader = std::ranges::find_if(group, [&](const Suspicion &suspicion) {
      return !suspicion.survivor ||
             (tried++ < maxSurvivorsTried && survives(analysis, *suspicion.survivor));
    });
    if (leader == group.end())
      continue;
    findings.push_back(conclude(subject, {leader, group.end()}));
    warnings += leader->diagnostic.severity == Severity::Warning;
  }
  return findings;
}

std::vector<TextEdit> combineFixes(const Analysis &analysis,
                                   std::span<const ReviewFinding> findings,
                                   const std::stop_token &stop) {
  std::vector<const reviewing::Edits *> fixes, kept;
  for (const ReviewFinding &finding : findings)
    if (!finding.edits.empty())
      fixes.push_back(&finding.edits);
  int trials = 64;
  reviewing::keepPassing(analysis, fixes, kept, trials, stop);
  return kept.empty() ? std::vector<TextEdit>()
                      : Trial(analysis, reviewing::editsOf(kept), stop).edits();
}

} // namespace filecheck
