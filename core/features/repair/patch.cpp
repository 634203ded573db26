#include "core/features/repair/patch.h"

#include "core/edit/line_edits.h"
#include "core/edit/verifier.h"
#include "core/host/comments.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {

using Kind = Directive::Kind;

Patch::Patch(RepairContext &context, Section section)
    : section(section), cursor(section.output.begin), context_(context),
      file_(context.searcher.checks()), text_(context.document.text()) {}

void Patch::keep(const Directive &directive, const Hit &hit) {
  context_.environment.bind(*directive.pattern, hit.values);
  cursor = hit.match.end;
  latest = directive;
  checks += directive.kind != Kind::Empty;
}

bool Patch::change(uint32_t index, const Rewording &rewording) {
  const Directive &directive = file_.directives[index];
  if (frozen.contains(index) || reachesBeyondChecks(directive.pattern->text) ||
      std::ranges::any_of(rewording.changed, [&](Span text) { return isExcluded(text); }))
    return false;
  if (rewording.directive.pattern != directive.pattern)
    edits.push_back(changePattern(text_, directive, rewording.directive.pattern->text));
  context_.environment.orphan(*directive.pattern);
  keep(rewording.directive, rewording.hit);
  return true;
}

bool Patch::drop(uint32_t index) {
  std::optional<TextEdit> edit =
      frozen.contains(index) ? std::nullopt : removeDirective(text_, file_.directives[index]);
  if (edit)
    edits.push_back(std::move(*edit));
  return edit.has_value();
}

void Patch::leave(uint32_t index) {
  context_.environment.bind(*file_.directives[index].pattern, {});
  left.insert(index);
}

void Patch::changeSuffix(uint32_t index, std::string_view suffix) {
  edits.push_back(filecheck::changeSuffix(text_, file_, file_.directives[index], suffix));
}

bool Patch::insert(Place place, uint32_t outputLine, Kind kind, uint32_t moved) {
  Span line = context_.searcher.line(outputLine);
  Span content = context_.writer.contentOf(outputLine);
  if (isExcluded(line))
    return false;
  auto tryPattern = [&](std::string_view pattern) {
    Directive added = context_.searcher.added(*place.model, kind, pattern);
    std::optional<Hit> hit = context_.search(added, {cursor, line.end});
    if (!hit || hit->match.begin < line.begin)
      return false;
    addLine(place, outputLine, kind == Kind::Next ? "-NEXT" : "", pattern);
    keep(added, *hit);
    return true;
  };
  if (moved != none)
    if (auto rewording =
            reword(context_, moved, content, context_.generated && kind == Kind::Next).rewording;
        rewording && tryPattern(rewording->directive.pattern->text))
      return true;
  return tryPattern(context_.writer.write(content, true)) ||
         tryPattern(context_.writer.write(content, false));
}

void Patch::insertBlank(Place place, uint32_t outputLine) {
  Span line = context_.searcher.line(outputLine);
  addLine(place, outputLine, line.empty() ? "-EMPTY" : "-NEXT", line.empty() ? "" : "{{^ +$}}");
  cursor = line.end;
}

void Patch::learnIndent(const Directive &directive, uint32_t outputLine) {
  if (directive.kind == Kind::Next)
    paddings_.try_emplace(indentOf(outputLine), directive.patternColumn - directive.headEnd);
}

void Patch::watchNots(DirectiveSpan around) {
  while (around.begin > section.directives.begin && section.is(around.begin - 1, Kind::Not))
    --around.begin;
  nots_.clear();
  for (uint32_t at = around.begin; at < around.end || section.is(at, Kind::Not); ++at)
    if (section.is(at, Kind::Not))
      nots_.push_back(at);
}

void Patch::undo(const Mark &mark) {
  edits.resize(mark.edits);
  context_.environment.undo(mark.environment);
  cursor = mark.cursor;
  checks = mark.checks;
}

// What a check matches is in no NOT's range, so a check of excluded text would silence the NOT.
bool Patch::isExcluded(Span text) {
  Span line = context_.searcher.line(context_.searcher.trace().lineOf(text.begin));
  auto excludes = [&](const Directive &directive) {
    for (Span range = line; range.begin < text.end;) {
      std::optional<Hit> hit = context_.search(directive, range);
      if (!hit || hit->match.end > text.begin)
        return hit && hit->match.begin < text.end;
      range.begin = hit->match.begin + 1;
    }
    return false;
  };
  return std::ranges::any_of(nots_,
                             [&](uint32_t index) { return excludes(file_.directives[index]); }) ||
         std::ranges::any_of(file_.implicitNots, [&](const Pattern *pattern) {
           return excludes({.pattern = pattern, .malformed = pattern->error.has_value()});
         });
}

uint32_t Patch::indentOf(uint32_t outputLine) const {
  std::string_view line = context_.searcher.trace().output->original().line(outputLine);
  return std::min(line.find_first_not_of(" \t"), line.size());
}

void Patch::addLine(Place place, uint32_t outputLine, std::string_view suffix,
                    std::string_view pattern) {
  std::string_view prefix = file_.prefixOf(*place.model);
  LineStyle style = styleAt(context_.document, context_.call, place.line);
  if (auto padding = paddings_.find(indentOf(outputLine));
      padding != paddings_.end() && style.colonColumn == 0 &&
      (padding->second > 1 || style.patternColumn > 0))
    style.patternColumn = fmt::format("{}{}-NEXT:", style.lead, prefix).size() + padding->second;
  edits.push_back(
      insertLines(text_, place.line, style.line(fmt::format("{}{}", prefix, suffix), pattern)));
}

} // namespace filecheck::repairing
