#include "core/features/repair/section_walk.h"

#include "core/edit/verifier.h"
#include "core/features/repair/dag_groups.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

constexpr int maxLinesAddedFor = 6;
constexpr uint32_t maxLinesOfMatch = 8;

} // namespace

std::vector<TextEdit> SectionWalk::run() {
  survey();
  Patch::Mark start = patch_.mark();
  for (uint32_t index = section_.directives.begin; index < section_.directives.end;)
    index = step(index);
  watchNots(section_.directives.end);
  settleGap(none, endLine());
  if (patch_.checks == 0) {
    patch_.undo(start);
    for (uint32_t index = section_.directives.begin; index < section_.directives.end; ++index)
      context_.environment.bindAsTraced(trace_, index);
  }
  return std::move(patch_.edits);
}

uint32_t SectionWalk::endLine() const {
  uint32_t line = trace_.lineOf(section_.output.end);
  return line + (section_.output.end == searcher_.output().size() && !searcher_.line(line).empty());
}

Span SectionWalk::clipped(Span span) const {
  uint32_t begin = std::max(span.begin, patch_.cursor);
  return {begin, std::max(begin, std::min(span.end, section_.output.end))};
}

uint32_t SectionWalk::limitAfter(uint32_t index) const {
  auto next = std::find_if(
      lines_.begin() + (index + 1 - section_.directives.begin), lines_.end(), [&](uint32_t line) {
        return line != none && line > patch_.cursorLine() && line != targetOf(index);
      });
  return next == lines_.end() ? section_.output.end : searcher_.output().lineStart(*next);
}

void SectionWalk::survey() {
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
  context_.writer.enter(section_.directives);
}

void SectionWalk::watchNots(uint32_t index) {
  std::vector<uint32_t> nots;
  for (uint32_t at = previous_ + 1;
       at < section_.directives.end && (at <= index || isKind(at, Kind::Not)); ++at)
    if (isKind(at, Kind::Not))
      nots.push_back(at);
  patch_.setNots(std::move(nots));
}

uint32_t SectionWalk::step(uint32_t index) {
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
    patch_.cursor = clipped(searcher_.line(line)).end;
    if (isKind(index + 1, Kind::Same))
      patch_.cursor = clipped(searcher_.line(line)).begin;
  }
  previous_ = index;
  return index + 1;
}

uint32_t SectionWalk::stepOverGroup(uint32_t first) {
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
  repairDagGroup(context_, patch_, {first, end}, std::min(limit, section_.output.end),
                 section_.output.end, {transcript_});
  previous_ = end - 1;
  return end;
}

uint32_t SectionWalk::locate(uint32_t index) {
  const Directive &directive = directives_[index];
  uint32_t target = targetOf(index);
  uint32_t here = patch_.cursorLine();
  bool isPassed = target != none &&
                  target < here + (directive.kind == Kind::Next || directive.kind == Kind::Empty);
  if (directive.isTiedToLine())
    return isPassed ? std::min(here + (directive.kind != Kind::Same), endLine()) : target;
  if (target != none && !isPassed &&
      (isTied(index + 1) || context_.search(directive, clipped(searcher_.line(target)))))
    return target;
  uint32_t end = isPassed ? section_.output.end : limitAfter(index);
  if (std::optional<Hit> hit = context_.search(directive, {patch_.cursor, end});
      hit && !moving_.contains(index))
    return trace_.lineOf(hit->match.begin);
  return isPassed ? none : target;
}

bool SectionWalk::place(uint32_t index, uint32_t line) {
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

bool SectionWalk::tryPlace(uint32_t index, uint32_t line, uint32_t &wanted) {
  const Directive &directive = directives_[index];
  Span span = clipped(searcher_.line(line));
  if (directive.kind == Kind::Empty)
    return patch_.keep(directive, {span}), true;
  std::optional<Hit> hit = context_.search(directive, span);
  if (!hit && directive.pattern->text.find(":space:") != std::string::npos)
    hit = context_.search(directive,
                          clipped({span.begin, searcher_.line(line + maxLinesOfMatch).end}));
  RewordResult result;
  if (hit && findGreedyCapture(searcher_, index, *directive.pattern, hit->values) == none)
    result.rewording = {directive, *hit};
  else
    result = reword(context_, index,
                    directive.kind == Kind::Next && transcript_
                        ? clipped(context_.writer.contentOf(line))
                        : span,
                    optionsFor(directive.kind));
  if (!result.rewording && hit)
    result.rewording = {directive, *hit};

  bool mayInsert =
      directive.kind == Kind::Plain && !patch_.hasNots() && searcher_.checks().implicitNots.empty();
  if (mayInsert && result.wantedLine > patch_.cursorLine() && result.wantedLine < line)
    return wanted = result.wantedLine, false;
  if (!result.rewording)
    return false;
  const Directive &reworded = result.rewording->directive;
  if (auto early = directive.isTiedToLine()
                       ? std::nullopt
                       : context_.search(reworded, {patch_.cursor, span.begin})) {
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

bool SectionWalk::countRest(uint32_t index) {
  const Directive &directive = directives_[index];
  const Search *traced = passes(trace_, index) ? placeOf(trace_, index) : nullptr;
  uint32_t end = std::max(limitAfter(index), traced ? traced->match.end : 0);
  Directive current = patch_.latest;
  uint32_t count = 1;
  for (std::optional<Hit> hit;
       count < directive.count && (hit = context_.search(current, {patch_.cursor, end})) &&
       !hit->match.empty();
       ++count)
    patch_.keep(current, *hit);
  // Fewer of something that is all that the block checks is a finding, not a change of wording.
  if (count < directive.count && !traced && section_.directives.size() > 1 &&
      2 * count >= directive.count)
    patch_.changeSuffix(index, count == 1 ? "" : fmt::format("-COUNT-{}", count));
  return true;
}

bool SectionWalk::insertPlain(uint32_t line, uint32_t before) {
  return patch_.insert({directives_[before].line, &directives_[before]}, line, Kind::Plain, none,
                       {transcript_});
}

bool SectionWalk::replace(uint32_t index, uint32_t line) {
  Patch::Mark start = patch_.mark();
  context_.environment.orphan(*directives_[index].pattern);
  if (patch_.drop(index) &&
      insertRun({directives_[index].line, &directives_[index]}, {line, line + 1}, true, true))
    return true;
  patch_.undo(start);
  return false;
}

} // namespace filecheck::repairing
