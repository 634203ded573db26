#include "core/edit/verifier.h"

#include "core/edit/line_numbers.h"
#include "core/host/comments.h"
#include "core/match/trace.h"
#include "core/model/bindings.h"

#include <algorithm>
#include <cassert>
#include <fmt/format.h>

namespace filecheck {
namespace {

using Objection = Trial::Objection;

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

/// The line of the first directive that the two versions of a call read differently.
std::optional<uint32_t> firstLineReadDifferently(const CheckFile &before, const CheckFile &after) {
  auto [old, now] = std::ranges::mismatch(
      before.directives, after.directives, [](const Directive &a, const Directive &b) {
        return a.line == b.line && a.kind == b.kind && a.count == b.count && a.prefix == b.prefix &&
               a.malformed == b.malformed && a.pattern->pieces.size() == b.pattern->pieces.size();
      });
  uint32_t line = std::min(old == before.directives.end() ? none : old->line,
                           now == after.directives.end() ? none : now->line);
  return line == none ? std::nullopt : std::optional(line);
}

std::string describeChange(const Document &before, const Document &after, size_t call) {
  const CheckFile &checks = before.checks(call);
  const std::string &name = before.calls()[call].name;
  if (auto line = firstLineReadDifferently(checks, after.checks(call))) {
    for (const Problem &problem : after.checks(call).problems)
      if (problem.source == Problem::Source::Directive &&
          after.checks(call).directives[problem.index].line == *line)
        return fmt::format("it would break line {}: {}", *line + 1, problem.message);
    return fmt::format("it would change how {} reads line {}", name, *line + 1);
  }
  if (after.checks(call).problems.size() > checks.problems.size())
    return fmt::format("it would make the flags of {} invalid", name);

  // A use that stays unbound means the same, whichever near definition it points to.
  auto meanTheSame = [](const Link &a, const Link &b) {
    bool reaches = a.reach == Link::Reach::Reaches;
    return reaches ? a == b : b.reach != Link::Reach::Reaches;
  };
  const std::vector<Link> &links = before.bindings(call).links;
  auto [old, now] = std::ranges::mismatch(links, after.bindings(call).links, meanTheSame);
  if (old == links.end())
    return {};
  auto place = [&](Site site) {
    return site.pattern < checks.directives.size()
               ? fmt::format("line {}", checks.directives[site.pattern].line + 1)
               : name;
  };
  // The new name can change how the parser gets past a malformed block.
  if (now == after.bindings(call).links.end())
    return fmt::format("it would change how {} is read", place(old->use));
  if (now->reach != Link::Reach::Reaches)
    return fmt::format("the use on {} would lose its definition", place(old->use));
  return fmt::format("the use on {} would then read the definition on {}", place(old->use),
                     place(now->definition));
}

} // namespace

Trial::Trial(const Analysis &before, std::span<const TextEdit> edits, std::stop_token stop,
             std::optional<std::vector<Call>> calls)
    : before(before), revision(before.document->sharedText()), tried_(edits.begin(), edits.end()) {
  const Document &document = *before.document;
  if (!calls)
    calls = document.calls();
  assert(calls->size() == before.results.size());
  revision.advance(edits);
  std::vector<CallOutput> outputs;
  for (size_t call = 0; call < calls->size(); ++call) {
    (*calls)[call].checkLines = linesAfter(document.checks(call), edits, revision);
    outputs.push_back(before.results[call].input);
  }
  after = analyse(std::make_shared<Document>(revision.current(), std::move(*calls), &document),
                  outputs, {.previous = &before, .stop = std::move(stop)});
}

std::optional<std::string> Trial::changeOfMeaning() const {
  for (size_t call = 0; call < after.results.size(); ++call)
    if (std::string change = describeChange(*before.document, *after.document, call);
        !change.empty())
      return change;
  return std::nullopt;
}

std::vector<TextEdit> Trial::edits() const {
  std::vector<TextEdit> offsets = lineOffsetEdits(*after.document);
  if (offsets.empty())
    return tried_;
  Revision adjusted = revision;
  adjusted.advance(offsets);
  return adjusted.edits();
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

bool canVouch(const Analysis &analysis, size_t call) {
  const CallResult &result = analysis.results[call];
  return result.recovered && !result.input.stale && !analysis.document->calls()[call].negated;
}

} // namespace filecheck
