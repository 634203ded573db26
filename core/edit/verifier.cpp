#include "core/edit/verifier.h"

#include "core/edit/pattern_text.h"
#include "core/match/trace.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

using Objection = Trial::Objection;

Analysis analyseEdited(const Analysis &before, std::span<const TextEdit> edits,
                       std::stop_token stop) {
  std::vector<CallOutput> outputs;
  outputs.reserve(before.results.size());
  for (const CallResult &result : before.results)
    outputs.push_back(result.input);
  return analyse(std::make_shared<Document>(before.document->edited(edits)), outputs,
                 {.previous = &before, .stop = std::move(stop)});
}

size_t implicitFailures(const Trace &trace) {
  return std::ranges::count_if(trace.failures, [&](const Failure &failure) {
    return !trace.directiveOf(trace.searches[failure.search]);
  });
}

bool lacksValue(const Trace &trace, uint32_t directive) {
  const Failure *failure = trace.failureOfDirective(directive);
  return failure && trace.searches[failure->search].outcome == Outcome::Undefined;
}

/// Whether any directive of the label block at a line fails.
bool failsAround(const Trace &trace, uint32_t line) {
  const std::vector<Directive> &directives = trace.checks->directives;
  uint32_t first = std::min<uint32_t>(trace.checks->firstFrom(line), directives.size());
  while (first > 0) {
    if (directives[--first].kind == Directive::Kind::Label)
      break;
  }
  for (uint32_t index = first; index < directives.size(); ++index) {
    if (!passes(trace, index))
      return true;
    if (directives[index].line >= line && directives[index].kind == Directive::Kind::Label)
      break;
  }
  return false;
}

void addObjections(const Trial &trial, size_t call, std::vector<Objection> &objections) {
  const CheckFile &checks = trial.after.document->checks(call);
  const CheckFile &old = trial.before.document->checks(call);
  const Trace *now = trial.after.results[call].recovered.get();
  const Trace *then = trial.before.results[call].recovered.get();
  auto object = [&](Objection::Kind kind, uint32_t line) {
    objections.push_back({kind, call, line});
  };

  // Under `not` a failure is what the test wants, and no line can be said to pass.
  bool judges = now && now->complete && !trial.after.document->calls()[call].negated;
  for (uint32_t index = 0; index < checks.directives.size(); ++index) {
    const Directive &directive = checks.directives[index];
    uint32_t origin = trial.revision.originOf(directive.line);
    bool fails = judges && now->failureOfDirective(index);
    if (origin != none) {
      uint32_t was = old.firstFrom(origin);
      if ((directive.malformed && !old.directives[was].malformed) ||
          (fails && (passes(*then, was) || (lacksValue(*now, index) && !lacksValue(*then, was)))))
        object(Objection::Kind::Broken, directive.line);
    } else if (!judges || directive.malformed ||
               reachesBeyondChecks(trial.after.document->text().slice(directive.range()))) {
      object(Objection::Kind::Broken, directive.line);
    } else if (!passes(*now, index)) {
      object(!failsAround(*then, trial.revision.placeOf(directive.line)) ? Objection::Kind::Broken
             : fails ? Objection::Kind::StillFails
                     : Objection::Kind::NotJudged,
             directive.line);
    }
  }

  std::vector<Revision::Change> changes = trial.revision.changes();
  for (auto [removed, added] : changes)
    if (!judges && old.firstFrom(removed.begin) != old.firstFrom(removed.end))
      object(Objection::Kind::Broken, added.begin);
  // These faults are on no line: a prefix that is no longer used, or a new hit of an implicit NOT.
  if (!changes.empty() && ((checks.refusal() && !old.refusal()) ||
                           (judges && implicitFailures(*now) > implicitFailures(*then))))
    object(Objection::Kind::Broken, changes.front().after.begin);
}

} // namespace

Trial::Trial(const Analysis &before, std::span<const TextEdit> edits, std::stop_token stop)
    : before(before), after(analyseEdited(before, edits, std::move(stop))),
      revision(before.document->sharedText()) {
  revision.advance(edits, after.document->sharedText());
}

std::vector<Trial::Objection> Trial::objections() const {
  std::vector<Objection> objections;
  for (size_t call = 0; call < after.results.size(); ++call)
    addObjections(*this, call, objections);
  return objections;
}

bool passes(const Trace &recovered, uint32_t directive) {
  if (directive >= recovered.lastSearch.size() || recovered.lastSearch[directive] == none)
    return false;
  Outcome outcome = recovered.searches[recovered.lastSearch[directive]].outcome;
  return (outcome == Outcome::Matched || outcome == Outcome::Absent) &&
         !recovered.failureOfDirective(directive);
}

bool reachesBeyondChecks(std::string_view checkText) {
  for (size_t at = 0; (at = checkText.find_first_of(":.", at)) != std::string_view::npos;)
    if (endsWithLitKeyword(checkText.substr(0, ++at)))
      return true;
  return trim(checkText).ends_with('\\') || checkText.find("*/") != std::string_view::npos ||
         checkText.find("expected-") != std::string_view::npos;
}

} // namespace filecheck
