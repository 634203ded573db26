// The part of the walk that adds and drops lines.
#include "core/features/repair/section_walk.h"

#include <algorithm>
#include <cassert>
#include <ranges>

namespace filecheck::repairing {

void SectionWalk::leaveGone() {
  for (uint32_t index : gone_)
    patch_.leave(index);
  gone_.clear();
}

bool SectionWalk::dropGone() {
  Patch::Mark start = patch_.mark();
  for (uint32_t index : gone_) {
    if (directives_[index].kind == Kind::Label || directives_[index].malformed ||
        !patch_.drop(index))
      return patch_.undo(start), false;
    if (!moved_.contains(index))
      context_.environment.orphan(*directives_[index].pattern);
  }
  gone_.clear();
  return true;
}

void SectionWalk::settleGap(uint32_t next, uint32_t line) {
  bool atStartOfOutput = patch_.cursor == 0 && previous_ == none;
  LineSpan gap{std::min(line, patch_.cursorLine() + !atStartOfOutput), line};
  bool nextIsTied = section_.isTied(next);
  bool isInsideChain = nextIsTied && std::ranges::all_of(gone_, [&](uint32_t index) {
                         return section_.isTied(index);
                       });
  std::optional<LineSpan> run = isInsideChain ? gap : linesInPlaceOfGone(gap, next);
  bool losesSame = !gone_.empty() && section_.is(gone_.front(), Kind::Same) && !context_.generated;
  // What a chain wants is gone from its function, whatever a later function has.
  bool strays = nextIsTied && !gap.empty() && !context_.generated &&
                context_.writer.functions().endsBetween(patch_.cursorLine(), line);
  if (!run || losesSame || strays || section_.is(next, Kind::Same))
    return leaveGone();
  assert(run->begin == gap.begin && run->end <= gap.end);

  // New lines go where the gone ones were, or else beside the directive that they are tied to.
  std::vector<uint32_t> gone = gone_;
  uint32_t neighbour = nextIsTied || previous_ == none ? next : previous_;
  uint32_t model = gone.empty() ? neighbour : gone.front();
  if (model == none)
    return;
  Patch::Place place{directives_[model].line + (model == previous_), &directives_[model]};

  // A tied `next` stays so only if the checks before it get to the line above.
  bool startsTied = previous_ != none && (gone.empty() || section_.isTied(gone.front()));
  bool hasText = !std::ranges::all_of(std::views::iota(run->begin, run->end),
                                      [&](uint32_t at) { return isBlankLine(at); });
  bool joins = nextIsTied && run->end == line && (startsTied || hasText);
  bool unties = nextIsTied && !joins;

  Patch::Mark start = patch_.mark();
  bool done = dropGone() && insertRun(place, *run, startsTied, joins) &&
              insertMoved(place, {run->end, gap.end});
  if (!done || (unties && section_.is(next, Kind::Empty))) {
    patch_.undo(start);
    gone_ = std::move(gone);
    leaveGone();
  } else if (unties) {
    patch_.changeSuffix(next, "");
  }
}

std::optional<LineSpan> SectionWalk::linesInPlaceOfGone(LineSpan gap, uint32_t next) {
  uint32_t lost = 0, loose = 0, tied = 0;
  for (uint32_t index : gone_) {
    lost += !moving_.contains(index);
    loose += !section_.isTied(index) && !moving_.contains(index);
    tied += section_.is(index, Kind::Next);
  }
  uint32_t lines = 0;
  for (uint32_t line = gap.begin; line < gap.end && lines <= gone_.size(); ++line)
    lines += !isBlankLine(line);
  bool isHemmedIn = next != none && previous_ != none && !patch_.hasNots();
  LineSpan run{gap.begin, gap.begin};

  // An author chose those lines, and whatever stands there now is not what the test is about.
  if (!context_.generated && lost > 0)
    return isHemmedIn && lines == 0 && (loose == 0 || mostlyPaired_) ? std::optional(gap)
                                                                     : std::nullopt;
  if (std::optional<uint32_t> end = endOfGenerated())
    return LineSpan{gap.begin, std::clamp(*end, gap.begin, gap.end)};
  if (loose > 0)
    return isHemmedIn && lines <= gone_.size() ? gap : run;
  // The end of a chain went on to other lines.
  while (!gone_.empty() && section_.isTied(gone_.front()) && run.size() < tied &&
         run.end < gap.end && !isBlankLine(run.end))
    ++run.end;
  return run;
}

std::optional<uint32_t> SectionWalk::endOfGenerated() {
  if (!context_.generated || previous_ == none ||
      !(section_.is(previous_, Kind::Next) ||
        (!gone_.empty() && section_.is(gone_.front(), Kind::Next))))
    return std::nullopt;
  std::optional<ir::Function> function = context_.writer.functions().at(patch_.cursorLine());
  return function && function->language == Language::Llvm ? std::optional(function->end - 1)
                                                          : std::nullopt;
}

bool SectionWalk::insertRun(Patch::Place place, LineSpan run, bool tied, bool joins) {
  uint32_t lastText = run.end;
  while (lastText > run.begin && isBlankLine(lastText - 1))
    --lastText;
  for (uint32_t line = run.begin; line < (joins ? run.end : lastText); ++line) {
    if (isBlankLine(line)) {
      tied &=
          usesEmpty_ || !context_.generated || line >= lastText || !searcher_.line(line).empty();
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

bool SectionWalk::insertMoved(Patch::Place place, LineSpan gap) {
  for (auto move = moves_.lower_bound(gap.begin); move != moves_.end() && move->first < gap.end;
       ++move)
    if (!section_.isTied(move->second) && !insertLine(place, move->first, Kind::Plain))
      return false;
  return true;
}

bool SectionWalk::insertLine(Patch::Place place, uint32_t line, Kind kind) {
  auto move = moves_.find(line);
  uint32_t moved = move == moves_.end() ? none : move->second;
  moved_.insert(moved);
  return patch_.insert(place, line, kind, moved);
}

} // namespace filecheck::repairing
