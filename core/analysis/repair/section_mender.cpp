// The line diff says where each directive belongs. This walks the block as FileCheck would, with
// the real values of the variables, and edits each directive that does not match there.
#include "core/analysis/repair/section_mender.h"

#include "core/analysis/repair/dag_groups.h"
#include "core/analysis/repair/entanglement.h"
#include "core/analysis/repair/moves.h"
#include "core/analysis/repair/trial.h"
#include "core/text/characters.h"
#include "core/text/concat.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace filecheck::mending {
namespace {

using Kind = Directive::Kind;

constexpr int maxWalks = 4;
constexpr int maxLinesAddedFor = 6;
constexpr uint32_t maxLinesOfMatch = 8;

class SectionMender {
public:
  SectionMender(Workbench &bench, Section section, bool transcript, std::vector<uint32_t> lines,
                std::set<uint32_t> frozen)
      : bench_(bench), probe_(bench.probe), trace_(probe_.trace()),
        directives_(probe_.checks().directives), section_(section), transcript_(transcript),
        patch_(bench, section), lines_(std::move(lines)),
        moves_(findMoves(probe_, section, lines_)) {
    patch_.frozen = std::move(frozen);
  }

  std::vector<TextEdit> run() {
    survey();
    Patch::Mark start = patch_.mark();
    for (uint32_t index = section_.directives.begin; index < section_.directives.end;)
      index = step(index);
    watchNots(section_.directives.end);
    settleGap(none, endLine());
    if (patch_.checks == 0) {
      patch_.undo(start);
      for (uint32_t index = section_.directives.begin; index < section_.directives.end; ++index)
        bench_.environment.bindAsTraced(trace_, index);
    }
    return std::move(patch_.edits);
  }

  /// The directives that still fail.
  const std::set<uint32_t> &left() const { return patch_.left; }

private:
  uint32_t targetOf(uint32_t index) const { return lines_[index - section_.directives.begin]; }
  bool isKind(uint32_t index, Kind kind) const {
    return index < section_.directives.end && directives_[index].kind == kind;
  }
  bool isTied(uint32_t index) const {
    return index < section_.directives.end && directives_[index].isTiedToLine();
  }
  bool isBlankLine(uint32_t line) const { return trim(probe_.output().line(line)).empty(); }
  /// The first line that is not wholly the section's.
  uint32_t endLine() const {
    uint32_t line = trace_.lineOf(section_.output.end);
    return line + (section_.output.end == probe_.output().size() && !probe_.line(line).empty());
  }
  Span clipped(Span span) const {
    uint32_t begin = std::max(span.begin, patch_.cursor);
    return {begin, std::max(begin, std::min(span.end, section_.output.end))};
  }
  /// Where the line starts that the next paired directive is about.
  uint32_t limitAfter(uint32_t index) const {
    auto next = std::find_if(
        lines_.begin() + (index + 1 - section_.directives.begin), lines_.end(), [&](uint32_t line) {
          return line != none && line > patch_.cursorLine() && line != targetOf(index);
        });
    return next == lines_.end() ? section_.output.end : probe_.output().lineStart(*next);
  }
  RewordOptions optionsFor(Kind kind) const {
    return {transcript_, transcript_ && kind == Kind::Next};
  }

  void survey() {
    size_t ordered = 0;
    size_t paired = moves_.size();
    for (uint32_t index = section_.directives.begin; index < section_.directives.end; ++index) {
      ordered += directives_[index].isOrdered();
      usesEmpty_ |= directives_[index].kind == Kind::Empty;
      if (targetOf(index) != none)
        ++paired, patch_.learnIndent(directives_[index], targetOf(index));
    }
    mostlyPaired_ = 2 * paired > ordered;
    for (auto [line, index] : moves_)
      moving_.insert(index);
    previous_ = section_.directives.begin > 0 ? section_.directives.begin - 1 : none;
    bench_.speller.enter(section_.directives);
  }

  /// The NOTs on both sides of a directive.
  void watchNots(uint32_t index) {
    std::vector<uint32_t> nots;
    for (uint32_t at = previous_ + 1;
         at < section_.directives.end && (at <= index || isKind(at, Kind::Not)); ++at)
      if (isKind(at, Kind::Not))
        nots.push_back(at);
    patch_.setNots(std::move(nots));
  }

  /// Returns the next directive.
  uint32_t step(uint32_t index) {
    const Directive &directive = directives_[index];
    if (directive.kind == Kind::Not)
      return index + 1;
    watchNots(index);
    if (directive.kind == Kind::Dag)
      return stepOverGroup(index);
    uint32_t line = locate(index);
    if (line == none) {
      gone_.push_back(index);
      return index + 1;
    }
    if (directive.kind == Kind::Same && line == patch_.cursorLine())
      settleSames();
    else
      settleGap(index, line);
    if (!place(index, line)) {
      patch_.leave(index);
      patch_.cursor = clipped(probe_.line(line)).end;
      if (isKind(index + 1, Kind::Same))
        patch_.cursor = clipped(probe_.line(line)).begin;
    }
    previous_ = index;
    return index + 1;
  }

  uint32_t stepOverGroup(uint32_t first) {
    uint32_t end = first;
    while (isKind(end, Kind::Dag))
      ++end;
    leaveGone();
    watchNots(end - 1);
    // The diff places a group by its text alone, so it can put what follows too soon.
    uint32_t limit = end < section_.directives.end && isKind(end, Kind::Plain) &&
                             passes(trace_, end) && passes(trace_, end - 1)
                         ? std::max(placeOf(trace_, end)->match.begin, limitAfter(end - 1))
                         : limitAfter(end - 1);
    mendDagGroup(bench_, patch_, {first, end}, std::min(limit, section_.output.end),
                 section_.output.end, {transcript_});
    previous_ = end - 1;
    return end;
  }

  /// The output line for a directive: the diff's, unless the real values show a better one.
  uint32_t locate(uint32_t index) {
    const Directive &directive = directives_[index];
    uint32_t target = targetOf(index);
    uint32_t here = patch_.cursorLine();
    bool isPassed = target != none &&
                    target < here + (directive.kind == Kind::Next || directive.kind == Kind::Empty);
    if (directive.isTiedToLine())
      return isPassed ? std::min(here + (directive.kind != Kind::Same), endLine()) : target;
    if (target != none && !isPassed &&
        (isTied(index + 1) || bench_.search(directive, clipped(probe_.line(target)))))
      return target;
    uint32_t end = isPassed ? section_.output.end : limitAfter(index);
    if (std::optional<Hit> hit = bench_.search(directive, {patch_.cursor, end});
        hit && !moving_.contains(index))
      return trace_.lineOf(hit->match.begin);
    return isPassed ? none : target;
  }

  bool place(uint32_t index, uint32_t line) {
    const Directive &directive = directives_[index];
    Patch::Mark start = patch_.mark();
    for (int added = 0; added <= maxLinesAddedFor; ++added) {
      uint32_t wanted = none;
      if (tryPlace(index, line, wanted))
        return directive.count == 1 || countRest(index);
      if (wanted == none || !insertPlain(wanted, index))
        break;
    }
    patch_.undo(start);
    return directive.kind == Kind::Next && transcript_ && !isKind(index + 1, Kind::Same) &&
           replace(index, line);
  }

  /// On failure, `wanted` may be an earlier line that needs a check of its own first.
  bool tryPlace(uint32_t index, uint32_t line, uint32_t &wanted) {
    const Directive &directive = directives_[index];
    Span span = clipped(probe_.line(line));
    if (directive.kind == Kind::Empty)
      return patch_.keep(directive, {span}), true;
    std::optional<Hit> hit = bench_.search(directive, span);
    if (!hit && directive.pattern->text.find(":space:") != std::string::npos)
      hit =
          bench_.search(directive, clipped({span.begin, probe_.line(line + maxLinesOfMatch).end}));
    RewordResult result;
    if (hit && findGreedyCapture(probe_, index, *directive.pattern, hit->values) == none)
      result.rewording = {directive, *hit};
    else
      result = reword(bench_, index,
                      directive.kind == Kind::Next && transcript_
                          ? clipped(bench_.speller.contentOf(line))
                          : span,
                      optionsFor(directive.kind));
    if (!result.rewording && hit)
      result.rewording = {directive, *hit};

    bool mayInsert =
        directive.kind == Kind::Plain && !patch_.hasNots() && probe_.checks().implicitNots.empty();
    if (mayInsert && result.wantedLine > patch_.cursorLine() && result.wantedLine < line)
      return wanted = result.wantedLine, false;
    if (!result.rewording)
      return false;
    const Directive &reworded = result.rewording->directive;
    if (auto early = directive.isTiedToLine()
                         ? std::nullopt
                         : bench_.search(reworded, {patch_.cursor, span.begin})) {
      // FileCheck takes that match. It does no harm unless something depends on the place.
      bool defines = std::ranges::any_of(reworded.pattern->mentions, &Mention::defines);
      if ((defines || isTied(index + 1)) && directive.count == 1)
        return wanted = mayInsert ? trace_.lineOf(early->match.begin) : none, false;
      result.rewording->hit = *early;
    }
    if (reworded.pattern == directive.pattern)
      return patch_.keep(directive, result.rewording->hit), true;
    return patch_.change(index, *result.rewording);
  }

  bool countRest(uint32_t index) {
    const Directive &directive = directives_[index];
    const Search *traced = passes(trace_, index) ? placeOf(trace_, index) : nullptr;
    uint32_t end = std::max(limitAfter(index), traced ? traced->match.end : 0);
    Directive current = patch_.latest;
    uint32_t count = 1;
    for (std::optional<Hit> hit;
         count < directive.count && (hit = bench_.search(current, {patch_.cursor, end})) &&
         !hit->match.empty();
         ++count)
      patch_.keep(current, *hit);
    // Fewer of something that is all that the block checks is a finding, not a change of wording.
    if (count < directive.count && !traced && section_.directives.size() > 1 &&
        2 * count >= directive.count)
      patch_.changeSuffix(index, count == 1 ? "" : concat("-COUNT-", count));
    return true;
  }

  bool insertPlain(uint32_t line, uint32_t before) {
    return patch_.insert({directives_[before].line, &directives_[before]}, line, Kind::Plain, none,
                         {transcript_});
  }

  bool replace(uint32_t index, uint32_t line) {
    Patch::Mark start = patch_.mark();
    bench_.environment.orphan(*directives_[index].pattern);
    if (patch_.drop(index) &&
        insertRun({directives_[index].line, &directives_[index]}, {line, line + 1}, true, true))
      return true;
    patch_.undo(start);
    return false;
  }

  void leaveGone() {
    for (uint32_t index : gone_)
      patch_.leave(index);
    gone_.clear();
  }

  // Nothing shows that a part of a line is gone rather than changed, so only a script's is dropped.
  void settleSames() {
    if (!transcript_ || !dropGone())
      leaveGone();
  }

  bool dropGone() {
    Patch::Mark start = patch_.mark();
    for (uint32_t index : gone_) {
      if (directives_[index].kind == Kind::Label || directives_[index].malformed ||
          !patch_.drop(index))
        return patch_.undo(start), false;
      if (!moved_.contains(index))
        bench_.environment.orphan(*directives_[index].pattern);
    }
    gone_.clear();
    return true;
  }

  /// Deals with the directives that have no line, and the lines that have no directive, before the
  /// directive `next` at `line`. `next` is `none` at the end of the section.
  void settleGap(uint32_t next, uint32_t line) {
    Span gap{std::min(line, patch_.cursorLine() + (patch_.cursor > 0 || previous_ != none)), line};
    bool nextIsTied = next != none && isTied(next);
    bool breaksChain = std::ranges::any_of(gone_, [&](uint32_t index) { return !isTied(index); });
    std::optional<Span> run = nextIsTied && !breaksChain ? gap : linesInPlaceOfGone(gap, next);
    if (!run || (!gone_.empty() && isKind(gone_.front(), Kind::Same) && !transcript_) ||
        (nextIsTied && isKind(next, Kind::Same)))
      return leaveGone();

    Patch::Mark start = patch_.mark();
    std::vector<uint32_t> gone = gone_;
    uint32_t model = !gone.empty()                     ? gone.front()
                     : nextIsTied || previous_ == none ? next
                                                       : previous_;
    if (model == none)
      return;
    Patch::Place place{directives_[model].line + (model == previous_), &directives_[model]};
    bool startsTied = previous_ != none && (gone.empty() || isTied(gone.front()));
    bool joins = nextIsTied && run->end == line &&
                 (startsTied || !std::ranges::all_of(std::views::iota(run->begin, run->end),
                                                     [&](uint32_t at) { return isBlankLine(at); }));
    if (!dropGone() || !insertRun(place, *run, startsTied, joins) ||
        !insertMoved(place, {run->end, gap.end}) ||
        (nextIsTied && !joins && isKind(next, Kind::Empty))) {
      patch_.undo(start);
      gone_ = std::move(gone);
      return leaveGone();
    }
    if (nextIsTied && !joins)
      patch_.changeSuffix(next, "");
  }

  /// The lines of a gap that get a check, where no NEXT asks for all of them. Absent if the
  /// directives without a line have to stay, as too little shows what became of their text.
  std::optional<Span> linesInPlaceOfGone(Span gap, uint32_t next) {
    uint32_t loose = 0;
    uint32_t tied = 0;
    for (uint32_t index : gone_) {
      loose += !isTied(index) && !moving_.contains(index);
      tied += isKind(index, Kind::Next);
    }
    Span run{gap.begin, gap.begin};
    if (std::optional<uint32_t> end = endOfTranscript())
      return Span{gap.begin, std::clamp(*end, gap.begin, gap.end)};
    if (loose == 0) {
      // The end of a chain went on to other lines.
      while (!gone_.empty() && isTied(gone_.front()) && run.size() < tied && run.end < gap.end &&
             !isBlankLine(run.end))
        ++run.end;
      return run;
    }
    uint32_t lines = 0;
    for (uint32_t line = gap.begin; line < gap.end && lines <= gone_.size(); ++line)
      lines += !isBlankLine(line);
    bool isHemmedIn = next != none && previous_ != none && !patch_.hasNots();
    if (isHemmedIn && (mostlyPaired_ || transcript_) && lines <= gone_.size())
      return gap;
    return transcript_ ? std::optional(run) : std::nullopt;
  }

  /// A script checks every line of a function of LLVM IR, so its new blocks get checks too.
  std::optional<uint32_t> endOfTranscript() {
    if (!transcript_ || previous_ == none ||
        !(isKind(previous_, Kind::Next) || (!gone_.empty() && isKind(gone_.front(), Kind::Next))))
      return std::nullopt;
    std::optional<ir::Function> function = bench_.speller.functions().at(patch_.cursorLine());
    return function && function->language == ir::Language::Llvm ? std::optional(function->end - 1)
                                                                : std::nullopt;
  }

  /// Checks each line of `run`. With `joins`, a NEXT follows it.
  bool insertRun(Patch::Place place, Span run, bool tied, bool joins) {
    uint32_t lastText = run.end;
    while (lastText > run.begin && isBlankLine(lastText - 1))
      --lastText;
    for (uint32_t line = run.begin; line < (joins ? run.end : lastText); ++line) {
      if (isBlankLine(line)) {
        tied &= usesEmpty_ || !transcript_ || line >= lastText || !probe_.line(line).empty();
        if (tied)
          patch_.insertBlank(place, line);
        continue;
      }
      if (!insertLine(place, line, tied ? Kind::Next : Kind::Plain))
        return false;
      tied = true;
    }
    return true;
  }

  bool insertMoved(Patch::Place place, Span gap) {
    for (auto move = moves_.lower_bound(gap.begin); move != moves_.end() && move->first < gap.end;
         ++move)
      if (!isTied(move->second) && !insertLine(place, move->first, Kind::Plain))
        return false;
    return true;
  }

  bool insertLine(Patch::Place place, uint32_t line, Kind kind) {
    auto move = moves_.find(line);
    uint32_t donor = move == moves_.end() ? none : move->second;
    moved_.insert(donor);
    return patch_.insert(place, line, kind, donor, optionsFor(kind));
  }

  Workbench &bench_;
  Probe &probe_;
  const Trace &trace_;
  const std::vector<Directive> &directives_;
  Section section_;
  bool transcript_;
  Patch patch_;
  std::vector<uint32_t> lines_;
  std::map<uint32_t, uint32_t> moves_;
  std::set<uint32_t> moving_;
  std::set<uint32_t> moved_; ///< Those of `moving_` that are in their new place already.
  bool mostlyPaired_ = false;
  bool usesEmpty_ = false;
  uint32_t previous_ = none;   ///< The last directive that has a line, or the label.
  std::vector<uint32_t> gone_; ///< Those since, which have none.
};

} // namespace

std::vector<TextEdit> mendSection(Workbench &bench, Section section, bool transcript,
                                  const std::stop_token &stop) {
  std::vector<uint32_t> lines = pairWithLines(bench.probe, bench.environment, section, stop);
  size_t start = bench.environment.mark();
  std::set<uint32_t> frozen;
  for (int attempt = 1;; ++attempt) {
    SectionMender mender(bench, section, transcript, lines, frozen);
    std::vector<TextEdit> edits = mender.run();
    if (transcript || edits.empty() || std::ranges::includes(frozen, mender.left()))
      return edits;
    frozen.merge(entangledWith(bench.probe.trace(), section.directives, mender.left()));
    if (attempt == maxWalks)
      std::ranges::copy(std::views::iota(section.directives.begin, section.directives.end),
                        std::inserter(frozen, frozen.end()));
    bench.environment.undo(start);
  }
}

} // namespace filecheck::mending
