// The old output is gone, so the old checks have to stand for it. Each call's directives are
// paired with their successors, and the two patterns of a pair are compared word by word. An edit
// is `renamed` or `added` only where the comparison proves it, and otherwise `changed`.
#include "core/edit/classify.h"

#include "core/edit/check_diff.h"
#include "core/edit/renames.h"
#include "core/edit/verifier.h"
#include "core/match/pattern_searcher.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/characters.h"
#include "core/text/sorted.h"

#include <cassert>
#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

static_assert(DiffStep::absent == none);

/// A cause, at a line of the old text, of the new one, or both.
struct PlacedCause {
  DiffStep lines;
  EditCause cause;
};

class CallClassifier {
public:
  CallClassifier(const Analysis &before, const Analysis &after, size_t call,
                 std::span<const uint32_t> origins, std::vector<PlacedCause> &found)
      : old_(before.document->checks(call)), new_(after.document->checks(call)),
        oldTrace_(before.results[call].recovered.get()),
        newTrace_(after.results[call].recovered.get()), origins_(origins), found_(found),
        renames_(newTrace_ ? newTrace_->text() : noOutput_) {}

  void run(std::span<const DiffStep> steps) {
    for (auto label = steps.begin(); label != steps.end();) {
      auto end = std::find_if(label + 1, steps.end(), [&](DiffStep step) {
        return step.after != none && new_.directives[step.after].kind == Kind::Label;
      });
      addBlock({label, end});
      label = end;
    }
    for (const auto &[step, names, line, operation] : renamed_)
      note(step, renames_.causeOf(names, line).value_or(usesAnotherValue(operation)));
  }

private:
  struct Renamed {
    DiffStep step;
    NamePair names;
    uint32_t outputLine;
    std::string operation;
  };

  void note(DiffStep step, EditCause cause) {
    found_.push_back({{step.before == none ? none : old_.directives[step.before].line,
                       step.after == none ? none : new_.directives[step.after].line},
                      std::move(cause)});
  }

  const Pattern &patternOf(DiffStep step) const {
    return step.after != none ? new_.pattern(step.after) : old_.pattern(step.before);
  }

  void addBlock(std::span<const DiffStep> steps) {
    auto shapeOf = [&](DiffStep step) {
      return withoutNames(patternOf(step), wordsOf(patternOf(step)), true);
    };
    std::set<std::string> dropped, added;
    for (DiffStep step : steps)
      if (!step.isPair())
        (step.after == none ? dropped : added).insert(shapeOf(step));

    for (DiffStep step : steps) {
      if (const Search *place =
              step.after != none && newTrace_ ? placeOf(*newTrace_, step.after) : nullptr)
        outputLine_ = newTrace_->lineOf(place->match.begin);
      if (step.isPair()) {
        addPair(step);
        continue;
      }
      std::string line = describeLine(patternOf(step));
      if ((step.after == none ? added : dropped).contains(shapeOf(step)))
        note(step, {EditClass::Changed, fmt::format("{} has moved", line)});
      else if (step.after == none)
        note(step, lineIsGone(patternOf(step)));
      else if (narrowsNot(step.after))
        note(step, {EditClass::Changed, "a NOT covers less of the output"});
      else
        note(step, {EditClass::Added, fmt::format("{} is new", line)});
      if (step.after == none)
        comparer_.drop(patternOf(step));
      else
        comparer_.add(patternOf(step), new_.directives[step.after].line);
    }
  }

  /// A NOT covers the output between the matches on its two sides.
  bool narrowsNot(uint32_t index) const {
    auto isNot = [&](uint32_t at) {
      return at < new_.directives.size() && new_.directives[at].kind == Kind::Not;
    };
    const Directive &directive = new_.directives[index];
    return !directive.isTiedToLine() && !isNot(index) && (isNot(index - 1) || isNot(index + 1));
  }

  void addPair(DiffStep step) {
    const Directive &was = old_.directives[step.before], &is = new_.directives[step.after];
    bool isEdited = was.pattern->text != is.pattern->text;
    bool isPlaced = newTrace_ && placeOf(*newTrace_, step.after);
    std::string operation = isPlaced && isEdited ? operationOf(newTrace_->text().line(outputLine_))
                                                 : operationOf(*is.pattern);
    const Pattern &pattern = isEdited && movesWithItsLine(step) ? *was.pattern : *is.pattern;
    PatternChange change = comparer_.compare(*was.pattern, pattern, operation, is.line);
    for (EditCause &cause : change.causes) {
      // With more words, a NOT excludes less.
      if (is.kind == Kind::Not && cause.kind == EditClass::Added)
        cause = {EditClass::Changed, "a NOT excludes less"};
      if (!isEdited && change.rebinder != none)
        found_.push_back({{none, change.rebinder}, {EditClass::Changed, capturesAnother}});
      else
        note(step, std::move(cause));
    }
    for (const NamePair &names : change.names) {
      renames_.add(names, outputLine_, is.isTiedToLine());
      if (names.before != names.after)
        renamed_.push_back({step, names, outputLine_, operation});
    }
    if (std::optional<EditCause> cause = changeOfHead(was, is))
      note(step, std::move(*cause));
    if (matchesElsewhere(step))
      note(step, {EditClass::Changed, capturesAnother});
    if (isPlaced && was.kind == Kind::Next && step.after > 0 && pairedLine_ + 1 < outputLine_ &&
        renames_.functions().endsBetween(pairedLine_, outputLine_))
      found_.push_back({{none, new_.directives[step.after - 1].line},
                        {EditClass::Changed, "a check matches in another function"}});
    pairedLine_ = outputLine_;
  }

  static std::optional<EditCause> changeOfHead(const Directive &was, const Directive &is) {
    if (was.kind != is.kind && was.kind == Kind::Plain)
      return EditCause{EditClass::Added, "a check now follows the line before it"};
    if (was.kind != is.kind)
      return EditCause{EditClass::Changed, "a check no longer follows the line before it"};
    if (was.count != is.count)
      return EditCause{EditClass::Changed, "a COUNT has changed"};
    return std::nullopt;
  }

  /// Whether the patterns differ only in `@LINE` offsets that still name the same lines.
  bool movesWithItsLine(DiffStep step) const {
    const Pattern &was = old_.pattern(step.before), &is = new_.pattern(step.after);
    if (was.numbers.empty() || was.numbers.size() != is.numbers.size() ||
        was.pieces.size() != is.pieces.size())
      return false;
    auto target = [](const CheckFile &checks, uint32_t index, uint32_t number) -> int64_t {
      const Directive &directive = checks.directives[index];
      std::vector<std::string_view> noValues(directive.pattern->mentions.size());
      std::optional<std::string> value = evaluateNumbers(checks, index, noValues)[number];
      bool isLine = value && value->size() < 10 && ir::isNumber(*value);
      return isLine ? std::stol(*value) - checks.lineNumber(directive) + directive.line : -1;
    };
    return std::ranges::equal(was.pieces, is.pieces, [&](const Piece &a, const Piece &b) {
      if (was.slice(a.span) == is.slice(b.span))
        return true;
      if (a.number == none || b.number == none || is.slice(b.span).find("@LINE") == npos)
        return false;
      int64_t line = target(new_, step.after, b.number);
      return line >= 0 && line < std::ssize(origins_) &&
             origins_[line] == target(old_, step.before, a.number);
    });
  }

  /// A capture that passed, and that no NEXT holds in place, can be sent to another line by an edit
  /// before it. Its uses then read another value, although their text is the same.
  bool matchesElsewhere(DiffStep step) const {
    const Directive &directive = new_.directives[step.after];
    if (!oldTrace_ || !newTrace_ || old_.directives[step.before].isTiedToLine() ||
        std::ranges::none_of(directive.pattern->mentions, &Mention::defines) ||
        !passes(*oldTrace_, step.before) || !passes(*newTrace_, step.after))
      return false;
    const Search *was = placeOf(*oldTrace_, step.before);
    return was && oldTrace_->lineOf(was->match.begin) != outputLine_;
  }

  static constexpr const char *capturesAnother = "a variable captures another value";

  const CheckFile &old_;
  const CheckFile &new_;
  const Trace *oldTrace_;
  const Trace *newTrace_;
  std::span<const uint32_t> origins_; ///< By new line, the old one.
  std::vector<PlacedCause> &found_;
  Text noOutput_;
  Renames renames_;
  PatternComparer comparer_;
  std::vector<Renamed> renamed_;
  uint32_t outputLine_ = 0; ///< Of the last directive that has a place.
  uint32_t pairedLine_ = 0; ///< The same, among those that the old text had too.
};

/// The change that has a line of the new text, or else of the old, or else the last before it.
ClassifiedChange &changeAt(std::vector<ClassifiedChange> &changes, DiffStep lines) {
  auto lastFrom = [&](LineSpan ClassifiedChange::*side, uint32_t line) {
    auto next = std::ranges::partition_point(
        changes, [&](const ClassifiedChange &change) { return (change.*side).begin <= line; });
    return next == changes.begin() ? next : next - 1;
  };
  if (lines.after == none)
    return *lastFrom(&ClassifiedChange::before, lines.before);
  auto change = lastFrom(&ClassifiedChange::after, lines.after);
  if (change->after.end <= lines.after && lines.before != none)
    if (auto old = lastFrom(&ClassifiedChange::before, lines.before);
        old->before.end > lines.before)
      return *old;
  return *change;
}

/// Some changes make sense only with their neighbour: the code that stays of a line whose check is
/// dropped, and the line end that the last line needs before another can follow.
std::vector<ClassifiedChange> joinDependent(std::vector<ClassifiedChange> changes,
                                            const Text &old) {
  std::vector<ClassifiedChange> joined;
  for (ClassifiedChange &change : changes) {
    ClassifiedChange *last = joined.empty() ? nullptr : &joined.back();
    bool touches = last && last->before.end == change.before.begin;
    if (!touches ||
        !(change.causes.empty() || last->causes.empty() || last->before.end == old.lineCount())) {
      joined.push_back(std::move(change));
      continue;
    }
    last->before.end = change.before.end, last->after.end = change.after.end;
    for (EditCause &cause : change.causes)
      appendIfNew(last->causes, std::move(cause));
  }
  return joined;
}

} // namespace

TextEdit ClassifiedChange::edit(const Text &old, const Text &now) const {
  if (before.size() == 1 && after.size() == 1 &&
      bytesOf(old, before).substr(old.line(before.begin).size()) ==
          bytesOf(now, after).substr(now.line(after.begin).size()))
    return smallestEdit(old, old.lineRange(before.begin), now.line(after.begin));
  return {{old.positionOf(old.lineStart(before.begin)), old.positionOf(old.lineStart(before.end))},
          std::string(bytesOf(now, after))};
}

std::vector<ClassifiedChange> classify(const Analysis &before, const Analysis &after) {
  assert(before.results.size() == after.results.size());
  const Text &old = before.document->text(), &now = after.document->text();
  CheckDiff pairs(*before.document, *after.document);
  std::vector<ClassifiedChange> changes;
  std::vector<uint32_t> origins;
  uint32_t nextOld = 0;
  for (DiffStep step : pairs.lines) {
    auto nextNew = static_cast<uint32_t>(origins.size());
    ClassifiedChange change{{nextOld, nextOld + (step.before != none)},
                            {nextNew, nextNew + (step.after != none)}};
    if (bytesOf(old, change.before) != bytesOf(now, change.after))
      changes.push_back(change);
    nextOld = change.before.end;
    origins.resize(change.after.end, step.before);
  }
  if (changes.empty())
    return {};

  std::vector<PlacedCause> found;
  for (size_t call = 0; call < before.results.size(); ++call)
    CallClassifier(before, after, call, origins, found).run(pairs.directives[call]);
  for (PlacedCause &placed : found)
    appendIfNew(changeAt(changes, placed.lines).causes, std::move(placed.cause));
  return joinDependent(std::move(changes), old);
}

ClassifiedEdits::ClassifiedEdits(const Analysis &before, std::span<const TextEdit> edits,
                                 const std::stop_token &stop)
    : after(Trial(before, edits, stop).after), changes(classify(before, after)) {}

std::vector<std::string> functionsLosingChecks(const Analysis &before, const Analysis &after) {
  auto checked = [](const Trace &trace) {
    ir::Functions functions(trace.text());
    std::set<std::string_view> names;
    ir::Function scope;
    for (const Search &search : trace.searches) {
      if (uint32_t line = trace.lineOf(search.match.begin); search.outcome == Outcome::Matched) {
        scope = scope.contains(line) ? scope : functions.scopeAt(line);
        names.insert(scope.name);
      }
    }
    names.erase("");
    return names;
  };
  std::vector<std::string> lost;
  for (size_t call = 0; call < before.results.size(); ++call) {
    const Trace *then = before.results[call].recovered.get();
    const Trace *now = after.results[call].recovered.get();
    if (then && now)
      for (auto kept = checked(*now); std::string_view name : checked(*then))
        if (!kept.contains(name))
          lost.emplace_back(name);
  }
  sortAndDeduplicate(lost);
  return lost;
}

std::vector<EditCause> causesOf(std::span<const ClassifiedChange> changes) {
  std::vector<EditCause> causes;
  std::set<EditCause> seen;
  for (const ClassifiedChange &change : changes)
    for (const EditCause &cause : change.causes)
      if (seen.insert(cause).second)
        causes.push_back(cause);
  return causes;
}

} // namespace filecheck
