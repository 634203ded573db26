#include "core/features/repair/section_walk.h"

#include "core/edit/verifier.h"
#include "core/features/repair/operands.h"

#include <algorithm>
#include <cassert>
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
  patch_.watchNots({previous_ + 1, section_.directives.end});
  settleGap(none, endLine());
  assert(gone_.empty());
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

uint32_t SectionWalk::step(uint32_t index) {
  const Directive &directive = directives_[index];
  if (directive.kind == Kind::Not)
    return index + 1;
  patch_.watchNots({previous_ + 1, index + 1});
  if (directive.kind == Kind::Dag)
    return stepOverGroup(index);
  uint32_t line = locate(index);
  if (line == none) {
    gone_.push_back(index);
    return index + 1;
  }
  // Nothing shows that a part of a line is gone rather than changed, so only a script's is dropped.
  if (directive.kind != Kind::Same || line != patch_.cursorLine())
    settleGap(index, line);
  else if (!context_.generated || !dropGone())
    leaveGone();
  if (!place(index, line)) {
    patch_.leave(index);
    patch_.cursor = section_.is(index + 1, Kind::Same) ? restOf(line).begin : restOf(line).end;
  }
  previous_ = index;
  return index + 1;
}

uint32_t SectionWalk::stepOverGroup(uint32_t first) {
  uint32_t end = first;
  while (section_.is(end, Kind::Dag))
    ++end;
  leaveGone();
  patch_.watchNots({previous_ + 1, end});
  // The diff places a group by its text alone, so it can put what follows too soon.
  uint32_t limit = limitAfter(end - 1);
  if (section_.is(end, Kind::Plain) && passes(trace_, end) && passes(trace_, end - 1))
    limit = std::max(limit, placeOf(trace_, end)->match.begin);
  repairDagGroup(context_, patch_, {first, end}, std::min(limit, section_.output.end));
  previous_ = end - 1;
  return end;
}

uint32_t SectionWalk::locate(uint32_t index) {
  const Directive &directive = directives_[index];
  uint32_t target = targetOf(index);
  uint32_t earliest =
      patch_.cursorLine() + (section_.isTied(index) && directive.kind != Kind::Same);
  bool isPassed = target != none && target < earliest;
  if (section_.isTied(index))
    return isPassed ? std::min(earliest, endLine()) : target;
  if (target != none && !isPassed &&
      (section_.isTied(index + 1) || context_.search(directive, restOf(target))))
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
      return countRest(index), true;
    if (wanted == none || !patch_.insert({directive.line, &directive}, wanted, Kind::Plain))
      break;
  }
  patch_.undo(start);
  return directive.kind == Kind::Next && context_.generated &&
         !section_.is(index + 1, Kind::Same) && replace(index, line);
}

/// The directive itself if it matches on the line with no greedy capture, or else its rewording.
RewordResult SectionWalk::fit(uint32_t index, uint32_t line) {
  const Directive &directive = directives_[index];
  Span span = restOf(line);
  std::optional<Hit> hit = context_.search(directive, span);
  if (!hit && directive.pattern->text.find(":space:") != std::string::npos)
    hit = context_.search(directive, {span.begin, restOf(line + maxLinesOfMatch).end});
  if (auto crossed = hit ? findCrossedCaptures(context_, index, *hit) : std::nullopt)
    return {Rewording{*crossed, *context_.search(*crossed, hit->match)}};
  if (hit && findGreedyCapture(context_, index, *directive.pattern, hit->values) == none)
    return {Rewording{directive, *hit}};
  bool wholeLine = context_.generated && directive.kind == Kind::Next;
  if (Span content = context_.writer.contentOf(line); wholeLine)
    span = searcher_.line(line,
                          {std::max(span.begin, content.begin), std::min(span.end, content.end)});
  RewordResult result = reword(context_, index, span, wholeLine);
  if (!result.rewording && hit)
    result.rewording = {directive, *hit};
  return result;
}

bool SectionWalk::tryPlace(uint32_t index, uint32_t line, uint32_t &wanted) {
  const Directive &directive = directives_[index];
  if (directive.kind == Kind::Empty)
    return patch_.keep(directive, {restOf(line)}), true;
  auto [rewording, definition] = fit(index, line);
  bool mayInsert =
      directive.kind == Kind::Plain && !patch_.hasNots() && searcher_.checks().implicitNots.empty();
  if (mayInsert && definition > patch_.cursorLine() && definition < line)
    return wanted = definition, false;
  if (!rewording)
    return false;

  // FileCheck takes the first match. That does no harm unless something depends on the place.
  const Directive &reworded = rewording->directive;
  Span before{patch_.cursor, restOf(line).begin};
  if (auto early = section_.isTied(index) ? std::nullopt : context_.search(reworded, before)) {
    bool defines = std::ranges::any_of(reworded.pattern->mentions, &Mention::defines);
    if ((defines || section_.isTied(index + 1)) && directive.count == 1)
      return wanted = mayInsert ? trace_.lineOf(early->match.begin) : none, false;
    rewording->hit = *early;
  }
  if (reworded.pattern == directive.pattern)
    return patch_.keep(directive, rewording->hit), true;
  return patch_.change(index, *rewording);
}

void SectionWalk::countRest(uint32_t index) {
  const Directive &directive = directives_[index];
  if (directive.count == 1)
    return;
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
