// The calls take turns. Each repairs the text that the one before left, and may not break a line
// for another. At the end the sum of their edits has to stand up in all of them.
#include "core/features/repair/repair.h"

#include "core/edit/classify.h"
#include "core/features/repair/call_repair.h"
#include "core/features/repair/generated.h"
#include "core/features/repair/verified_edits.h"
#include "core/match/trace.h"

#include <algorithm>

namespace filecheck {
namespace {

using namespace repairing;

using Objection = Trial::Objection;

/// A call's second turn sees what its own edits, and the other calls', did to the matches.
constexpr size_t maxRounds = 5;

bool anyCall(const Objection &) { return true; }

class Repairer {
public:
  Repairer(const Analysis &analysis, const RepairOptions &options)
      : original_(analysis), options_(options), current_(analysis),
        revision_(analysis.document->sharedText()) {}

  std::vector<TextEdit> run() {
    size_t calls = current_.results.size();
    for (size_t turn = 0, idle = 0; turn < maxRounds * calls && idle < calls; ++turn)
      idle = needsRepair(turn % calls) && takeTurn(turn % calls) ? 0 : idle + 1;
    if (options_.stop.stop_requested())
      return {};
    // In a test written by hand, a wildcard is its author's choice.
    if (current_.document != original_.document && updateScriptOf(revision_.original()))
      pinOrphans();
    VerifiedEdits kept = verifyInAll(revision_.edits());
    if (options_.only)
      kept = filtered(std::move(kept));
    return kept.after ? Trial(original_, kept.edits, options_.stop).edits() : kept.edits;
  }

private:
  VerifiedEdits verifyInAll(std::vector<TextEdit> edits) const {
    return keepVerified(original_, std::move(edits), anyCall, options_.stop);
  }

  void pinOrphans() {
    VerifiedEdits pins = keepVerified(current_, pinOrphanedCaptures(*original_.document, current_),
                                      anyCall, options_.stop);
    if (pins.after)
      adopt(pins.edits, *pins.after);
  }

  /// Leaving some edits out can change the class of the others: half a renaming is none.
  VerifiedEdits filtered(VerifiedEdits all) const {
    for (size_t round = 0; round < maxRounds && all.after; ++round) {
      std::vector<ClassifiedChange> changes = classify(original_, *all.after);
      if (options_.only->accepts(causesOf(changes)))
        return all;
      std::vector<TextEdit> edits;
      for (const ClassifiedChange &change : changes)
        if (options_.only->accepts(change.causes))
          edits.push_back(change.edit(revision_.original(), all.after->document->text()));
      all = verifyInAll(std::move(edits));
    }
    return {};
  }

  bool needsRepair(size_t call) const {
    const CallResult &result = current_.results[call];
    return (options_.calls.empty() || options_.calls[call]) && result.status == 1 &&
           result.recovered && result.recovered->complete && !result.input.stale &&
           !current_.document->calls()[call].negated && !options_.stop.stop_requested();
  }

  bool takeTurn(size_t call) {
    if (VerifiedEdits tightened = propose(tightenWildcards, current_, call); tightened.after)
      return adopt(tightened.edits, *tightened.after), true;
    VerifiedEdits verified = propose(repairCall, current_, call);
    if (verified.after)
      adopt(verified.edits, *verified.after);
    // In a test written by hand, that the calls agree is part of what a shared line checks.
    if (verified.after || verified.refusals.empty() || !updateScriptOf(revision_.original()))
      return verified.after.has_value();
    std::vector<TextEdit> split = splitPrefixes(*current_.document, call, verified.refusals);
    if (split.empty())
      return false;
    Trial apart(current_, split, options_.stop);
    verified = propose(repairCall, apart.after, call);
    if (verified.after) {
      adopt(split, apart.after);
      adopt(verified.edits, *verified.after);
    }
    return verified.after.has_value();
  }

  VerifiedEdits propose(decltype(repairCall) editsFor, const Analysis &analysis,
                        size_t call) const {
    // A call that was failing there anyway has its own turn to come.
    auto counts = [&](const Objection &objection) {
      return objection.call == call || objection.kind == Objection::Kind::Broken;
    };
    return keepVerified(analysis, editsFor(analysis, call, wantedLines(), options_.stop), counts,
                        options_.stop);
  }

  /// Where `options_.lines` are now.
  LineSpan wantedLines() const {
    LineSpan lines = options_.lines;
    for (auto [before, after] : revision_.changes()) {
      if (before.begin < options_.lines.begin)
        lines.begin = before.end > options_.lines.begin
                          ? after.begin
                          : options_.lines.begin - before.end + after.end;
      if (before.begin < options_.lines.end && options_.lines.end != UINT32_MAX)
        lines.end = std::max(options_.lines.end, before.end) - before.end + after.end;
    }
    return lines;
  }

  void adopt(std::span<const TextEdit> edits, const Analysis &after) {
    current_ = after;
    revision_.advance(edits, current_.document->sharedText());
  }

  const Analysis &original_;
  const RepairOptions &options_;
  Analysis current_;
  Revision revision_;
};

} // namespace

std::vector<TextEdit> repair(const Analysis &analysis, const RepairOptions &options) {
  return Repairer(analysis, options).run();
}

} // namespace filecheck
