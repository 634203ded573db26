// The part of the walk that adds and drops lines.
#include "core/features/repair/section_walk.h"

#include <algorithm>
#include <ranges>

namespace filecheck::repairing {

void SectionWalk::leaveGone() {
  for (uint32_t index : gone_)
    patch_.leave(index);
  gone_.clear();
}

// Nothing shows that a part of a line is gone rather than changed, so only a script's is dropped.
void SectionWalk::settleSames() {
  if (!transcript_ || !dropGone())
    leaveGone();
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
  LineSpan gap{std::min(line, patch_.cursorLine() + (patch_.cursor > 0 || previous_ != none)),
               line};
  bool nextIsTied = next != none && isTied(next);
  bool breaksChain = std::ranges::any_of(gone_, [&](uint32_t index) { return !isTied(index); });
  std::optional<LineSpan> run = nextIsTied && !breaksChain ? gap : linesInPlaceOfGone(gap, next);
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

std::optional<LineSpan> SectionWalk::linesInPlaceOfGone(LineSpan gap, uint32_t next) {
  uint32_t loose = 0;
  uint32_t tied = 0;
  for (uint32_t index : gone_) {
    loose += !isTied(index) && !moving_.contains(index);
    tied += isKind(index, Kind::Next);
  }
  LineSpan run{gap.begin, gap.begin};
  if (std::optional<uint32_t> end = endOfTranscript())
    return LineSpan{gap.begin, std::clamp(*end, gap.begin, gap.end)};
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

std::optional<uint32_t> SectionWalk::endOfTranscript() {
  if (!transcript_ || previous_ == none ||
      !(isKind(previous_, Kind::Next) || (!gone_.empty() && isKind(gone_.front(), Kind::Next))))
    return std::nullopt;
  std::optional<ir::Function> function = context_.writer.functions().at(patch_.cursorLine());
  return function && function->language == ir::Language::Llvm ? std::optional(function->end - 1)
                                                              : std::nullopt;
}

bool SectionWalk::insertRun(Patch::Place place, LineSpan run, bool tied, bool joins) {
  uint32_t lastText = run.end;
  while (lastText > run.begin && isBlankLine(lastText - 1))
    --lastText;
  for (uint32_t line = run.begin; line < (joins ? run.end : lastText); ++line) {
    if (isBlankLine(line)) {
      tied &= usesEmpty_ || !transcript_ || line >= lastText || !searcher_.line(line).empty();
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
    if (!isTied(move->second) && !insertLine(place, move->first, Kind::Plain))
      return false;
  return true;
}

bool SectionWalk::insertLine(Patch::Place place, uint32_t line, Kind kind) {
  auto move = moves_.find(line);
  uint32_t donor = move == moves_.end() ? none : move->second;
  moved_.insert(donor);
  return patch_.insert(place, line, kind, donor, optionsFor(kind));
}

} // namespace filecheck::repairing
