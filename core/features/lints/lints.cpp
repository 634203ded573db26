#include "core/features/lints/lints.h"

#include "core/features/lints/dead_prefixes.h"
#include "core/features/lints/ignore_comments.h"
#include "core/features/lints/line_index.h"
#include "core/features/lints/passes.h"
#include "core/features/lints/portability.h"
#include "core/features/lints/sequence_lints.h"
#include "core/model/memo.h"

#include <algorithm>

namespace filecheck {
namespace lints {

/// What one call's check file shows.
struct ChecksLints {
  Sequence sequence;
  Diagnostics diagnostics;
};

/// What one call's trace shows.
struct TraceLints {
  std::shared_ptr<const Trace> trace;
  std::shared_ptr<const std::vector<IncidentalText>> incidentals;
  std::shared_ptr<const ir::FunctionIndex> functions;
  std::vector<BlockSearch> blockSearches;
  Diagnostics diagnostics;
};

/// The lints of one version, in parts that the next version can take over.
struct Linted {
  std::shared_ptr<const Document> document;
  LineIndex lines;
  std::shared_ptr<const Diagnostics> unread;
  // By call. An entry is null if the call is not linted, or an earlier call has the same one.
  std::vector<std::shared_ptr<const ChecksLints>> checks;
  std::vector<std::shared_ptr<const TraceLints>> traces;
  Diagnostics strays; ///< These depend on the lines between directives too.
};

namespace {

/// Under `not`, the checks are meant to be wrong.
bool isMeant(const Call &call) { return !call.negated && !call.commandLine.error; }

class Linter {
public:
  Linter(const Analysis &analysis, const Linted *previous)
      : analysis_(analysis), document_(*analysis.document), previous_(previous) {
    if (previous)
      change_ = document_.changeSince(*previous->document);
  }

  Linted run() {
    linted_.document = analysis_.document;
    lintLines();
    linted_.checks.resize(document_.calls().size());
    linted_.traces.resize(document_.calls().size());
    for (size_t call = 0; call < document_.calls().size(); ++call)
      if (isMeant(document_.calls()[call]) && document_.calls()[call].flagsComplete)
        lintCall(call);
    return std::move(linted_);
  }

private:
  void lintLines() {
    linted_.lines = previous_
                        ? reindexLines(document_, *previous_->document, previous_->lines, change_)
                        : indexLines(document_);
    bool same = previous_ && previous_->lines.unreadLines == linted_.lines.unreadLines &&
                judgeUnreadLinesAlike(*previous_->document, document_);
    linted_.unread =
        same
            ? previous_->unread
            : std::make_shared<Diagnostics>(lintUnreadLines(document_, *linted_.lines.unreadLines));
  }

  void lintCall(size_t call) {
    size_t first = document_.firstCallLike(call);
    if (!linted_.checks[first])
      linted_.checks[first] = lintChecks(first);
    const std::shared_ptr<const Trace> &trace = analysis_.results[call].recovered;
    if (!trace || !trace->complete || trace->checks != document_.sharedChecks(call))
      return;
    for (size_t other = first; other < call; ++other)
      if (linted_.traces[other] && linted_.traces[other]->trace == trace)
        return;
    linted_.traces[call] = lintTrace(call, trace, linted_.checks[first]->sequence);
    lintStrayMatches(document_.text(), *trace, call, *linted_.traces[call]->functions,
                     linted_.strays);
  }

  template <typename Part>
  std::shared_ptr<const Part> earlier(std::vector<std::shared_ptr<const Part>> Linted::*parts,
                                      size_t call) const {
    return previous_ && call < (previous_->*parts).size() ? (previous_->*parts)[call] : nullptr;
  }

  std::shared_ptr<const ChecksLints> lintChecks(size_t call) const {
    const CheckFile &checks = document_.checks(call);
    std::shared_ptr<const ChecksLints> old = earlier(&Linted::checks, call);
    if (old && &previous_->document->checks(call) == &checks)
      return old;
    auto result = std::make_shared<ChecksLints>();
    const Bindings &bindings = document_.bindings(call);
    result->sequence =
        old && &previous_->document->bindings(call) == &bindings
            ? updateSequence(checks, old->sequence,
                             {checks.firstFrom(change_.first), checks.firstFrom(change_.newEnd)})
            : sequenceOf(checks, bindings);
    lintSequence(checks, result->sequence, result->diagnostics);
    return result;
  }

  std::shared_ptr<const TraceLints> lintTrace(size_t call,
                                              const std::shared_ptr<const Trace> &trace,
                                              const Sequence &sequence) const {
    std::shared_ptr<const TraceLints> old = earlier(&Linted::traces, call);
    if (old && old->trace == trace)
      return old;
    const Flags &flags = trace->checks->flags;
    if (old && (old->trace->output != trace->output || old->trace->checks->flags != flags))
      old = nullptr;
    auto result = std::make_shared<TraceLints>(TraceLints{trace});
    result->incidentals = old ? old->incidentals
                              : std::make_shared<std::vector<IncidentalText>>(
                                    findIncidentalText(trace->text().bytes(), flags));
    lintIncidentalMatches(*trace, call, *result->incidentals, result->diagnostics);
    lintFurthestDags(*trace, call, *sequence.outline, result->diagnostics);
    lintRecaptures(*trace, call, sequence, result->diagnostics);
    result->blockSearches =
        lintBlocks(*trace, call, *sequence.outline,
                   old ? old->blockSearches : std::span<const BlockSearch>(), result->diagnostics);
    result->functions = old ? old->functions : std::make_shared<ir::FunctionIndex>(trace->text());
    lintPartialMatches(*trace, call, *result->functions, result->diagnostics);
    return result;
  }

  const Analysis &analysis_;
  const Document &document_;
  const Linted *previous_;
  LineChange change_;
  Linted linted_;
};

/// One diagnostic for each place and code, however many calls found it.
std::vector<const Diagnostic *> merge(const Linted &linted, const Diagnostics &ofScript) {
  std::vector<const Diagnostic *> all;
  auto add = [&](const Diagnostics &diagnostics) {
    for (const Diagnostic &diagnostic : diagnostics)
      all.push_back(&diagnostic);
  };
  add(*linted.unread);
  add(linted.strays);
  add(*linted.lines.diagnostics);
  add(ofScript);
  for (size_t call = 0; call < linted.checks.size(); ++call) {
    if (linted.checks[call])
      add(linted.checks[call]->diagnostics);
    if (linted.traces[call])
      add(linted.traces[call]->diagnostics);
  }
  std::ranges::stable_sort(
      all, {}, [](const Diagnostic *d) { return std::tie(d->range, d->code, d->severity); });
  auto repeats =
      std::ranges::unique(all, {}, [](const Diagnostic *d) { return std::tie(d->range, d->code); });
  all.erase(repeats.begin(), repeats.end());
  return all;
}

Diagnostics report(const Linted &linted, std::span<const std::string> disabled,
                   const TestSetup *setup) {
  const Document &document = *linted.document;
  const Text &text = document.text();
  std::vector<std::string_view> off(disabled.begin(), disabled.end());
  for (const UnreadLine &unread : *linted.lines.unreadLines)
    if (unread.kind == UnreadLine::Kind::IgnoresFile)
      std::ranges::copy(codesIgnoredInFile(text.line(unread.line)), std::back_inserter(off));

  Diagnostics ofScript;
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (isMeant(document.calls()[call]))
      lintFlags(document, call, ofScript);
  if (setup) {
    lintRequirements(text, *setup, ofScript);
    lintFeatures(*setup, ofScript);
    lintIncidentalSpelling(document, *setup, ofScript);
  }

  Diagnostics diagnostics;
  for (const Diagnostic *diagnostic : merge(linted, ofScript)) {
    // The faded lines of a dead prefix go with its warning, to which they point.
    bool followsNote = diagnostic->unnecessary && !diagnostic->notes.empty();
    auto isIgnored = [&](Range range) {
      return isIgnoredAt(text, range.start.line, diagnostic->code);
    };
    if (std::ranges::count(off, diagnostic->code) == 0 && !isIgnored(diagnostic->range) &&
        !(followsNote && isIgnored(diagnostic->notes.front().location.range)))
      diagnostics.push_back(*diagnostic);
  }
  if (setup)
    for (Diagnostic &diagnostic : diagnostics)
      excuseIfLeftToCopy(text, *setup, diagnostic);
  return diagnostics;
}

} // namespace
} // namespace lints

std::vector<Diagnostic> findLints(const Analysis &analysis, std::span<const std::string> disabled,
                                  const TestSetup *setup) {
  auto earlier = analysis.lints->latest<lints::Linted>();
  auto linted = std::make_shared<lints::Linted>(lints::Linter(analysis, earlier.get()).run());
  analysis.lints->store(linted);
  return lints::report(*linted, disabled, setup);
}

} // namespace filecheck
