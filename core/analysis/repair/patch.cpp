#include "core/analysis/repair/patch.h"

#include "core/analysis/repair/line_edits.h"
#include "core/analysis/repair/trial.h"
#include "core/text/concat.h"

#include <algorithm>

namespace filecheck::mending {

using Kind = Directive::Kind;

Patch::Patch(Workbench &bench, Section section)
    : cursor(section.output.begin), bench_(bench), file_(bench.probe.checks()),
      text_(bench.document.text()) {}

void Patch::keep(const Directive &directive, const Hit &hit) {
  bench_.environment.bind(*directive.pattern, hit.values);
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
  bench_.environment.orphan(*directive.pattern);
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
  bench_.environment.bind(*file_.directives[index].pattern, {});
  left.insert(index);
}

void Patch::changeSuffix(uint32_t index, std::string_view suffix) {
  edits.push_back(mending::changeSuffix(text_, file_, file_.directives[index], suffix));
}

bool Patch::insert(Place place, uint32_t outputLine, Kind kind, uint32_t donor,
                   RewordOptions options) {
  Span line = bench_.probe.line(outputLine);
  Span content = bench_.speller.contentOf(outputLine);
  if (isExcluded(line))
    return false;
  auto tryPattern = [&](std::string_view pattern) {
    Directive added = bench_.probe.added(*place.model, kind, pattern);
    std::optional<Hit> hit = bench_.search(added, {cursor, line.end});
    if (!hit || hit->match.begin < line.begin)
      return false;
    addLine(place, outputLine, kind == Kind::Next ? "-NEXT" : "", pattern);
    keep(added, *hit);
    return true;
  };
  if (donor != none)
    if (auto moved = reword(bench_, donor, content, options).rewording;
        moved && tryPattern(moved->directive.pattern->text))
      return true;
  return tryPattern(bench_.speller.spell(content, true)) ||
         tryPattern(bench_.speller.spell(content, false));
}

void Patch::insertBlank(Place place, uint32_t outputLine) {
  Span line = bench_.probe.line(outputLine);
  addLine(place, outputLine, line.empty() ? "-EMPTY" : "-NEXT", line.empty() ? "" : "{{^ +$}}");
  cursor = line.end;
}

void Patch::learnIndent(const Directive &directive, uint32_t outputLine) {
  if (directive.kind == Kind::Next)
    paddings_.try_emplace(indentOf(outputLine), directive.patternColumn - directive.headEnd);
}

void Patch::undo(const Mark &mark) {
  edits.resize(mark.edits);
  bench_.environment.undo(mark.environment);
  cursor = mark.cursor;
  checks = mark.checks;
}

// What a check matches is in no NOT's range, so a check of excluded text would silence the NOT.
bool Patch::isExcluded(Span text) {
  Span line = bench_.probe.line(bench_.probe.trace().lineOf(text.begin));
  auto excludes = [&](const Directive &directive) {
    for (Span range = line; range.begin < text.end;) {
      std::optional<Hit> hit = bench_.search(directive, range);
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
  std::string_view line = bench_.probe.trace().output->original().line(outputLine);
  return std::min(line.find_first_not_of(" \t"), line.size());
}

void Patch::addLine(Place place, uint32_t outputLine, std::string_view suffix,
                    std::string_view pattern) {
  std::string_view prefix = file_.prefixOf(*place.model);
  LineStyle style = styleAt(bench_.document, bench_.call, place.line);
  if (auto padding = paddings_.find(indentOf(outputLine));
      padding != paddings_.end() && style.colonColumn == 0 &&
      (padding->second > 1 || style.patternColumn > 0))
    style.patternColumn = concat(style.lead, prefix, "-NEXT:").size() + padding->second;
  edits.push_back(insertLines(text_, place.line, style.line(concat(prefix, suffix), pattern)));
}

} // namespace filecheck::mending
