#include "core/edit/insertion.h"

#include "core/edit/line_edits.h"
#include "core/model/scope.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Patterns line up, and keep the output's indentation among themselves.
std::string render(const Insertion &insertion) {
  LineStyle style = insertion.style;
  uint32_t leastIndent = none;
  size_t widest = 0;
  for (const PrefixedLine &each : insertion.lines) {
    widest = std::max(widest, each.prefix.size() + each.line.suffix.size());
    if (!each.line.pattern.empty())
      leastIndent = std::min(leastIndent, each.line.indent);
  }
  if (insertion.lines.front().line.suffix.starts_with("-LABEL"))
    style.patternColumn = 0;
  auto column = std::max<uint32_t>(style.patternColumn, style.lead.size() + widest + 2);
  std::string text;
  for (const PrefixedLine &each : insertion.lines) {
    style.patternColumn = column + each.line.indent - std::min(leastIndent, each.line.indent);
    text += style.line(fmt::format("{}{}", each.prefix, each.line.suffix), each.line.pattern);
  }
  return text;
}

bool hitsItsTargets(const Analysis &after, const PrefixedLine &written, uint32_t line) {
  return std::ranges::all_of(written.targets, [&](std::pair<size_t, uint32_t> target) {
    const Trace &trace = *after.results[target.first].recovered;
    uint32_t index = trace.checks->firstFrom(line);
    if (index == trace.checks->firstFrom(line + 1))
      return false;
    const Search *search = placeOf(trace, index);
    return search && search->outcome == Outcome::Matched &&
           trace.lineOf(search->match.end) == target.second;
  });
}

std::vector<TextEdit> editsFor(const Text &text, std::span<const Insertion> insertions,
                               std::span<const uint32_t> removals) {
  std::vector<TextEdit> parts;
  for (const Insertion &insertion : insertions)
    parts.push_back(insertLines(text, insertion.line, render(insertion)));
  for (uint32_t line : removals)
    parts.push_back({{{line, 0}, text.positionOf(text.lineStart(line + 1))}});
  sortEdits(parts);
  std::vector<TextEdit> edits;
  for (TextEdit &part : parts) {
    if (edits.empty() || edits.back().range.end != part.range.start) {
      edits.push_back(std::move(part));
    } else {
      edits.back().range.end = part.range.end;
      edits.back().newText += part.newText;
    }
  }
  return edits;
}

/// Calls `visit` with each new directive, and the line that it will be on.
template <typename Visit>
void forEachLine(const Text &text, std::span<Insertion> insertions,
                 std::span<const uint32_t> removals, Visit visit) {
  uint32_t added = 0;
  for (Insertion &insertion : insertions) {
    Position start = insertLines(text, insertion.line, {}).range.start;
    uint32_t line = start.line + (start.column > 0);
    line -= std::ranges::lower_bound(removals, line) - removals.begin();
    for (PrefixedLine &written : insertion.lines)
      visit(written, line + added++);
  }
}

/// `number` is the value of `@LINE` in the pattern.
void writeOffsets(std::string &pattern, uint32_t number) {
  for (size_t at = 0; (at = pattern.find(testLineMark, at)) != npos;) {
    size_t end = pattern.find(']', at);
    int64_t target = std::stoll(pattern.substr(at + testLineMark.size()));
    pattern.replace(at, end - at, fmt::format("[[@LINE{:+}", target - number));
  }
}

} // namespace

std::optional<Trial> tryInsertions(const Analysis &analysis, std::span<const Insertion> insertions,
                                   std::span<const uint32_t> removals,
                                   const std::stop_token &stop) {
  const Document &document = *analysis.document;
  std::vector<Insertion> placed(insertions.begin(), insertions.end());
  std::vector<TextEdit> edits = editsFor(document.text(), placed, removals);
  if (std::ranges::any_of(edits, [](auto &edit) { return contains(edit.newText, testLineMark); })) {
    Revision revision(document.sharedText());
    revision.advance(edits);
    forEachLine(document.text(), placed, removals, [&](PrefixedLine &written, uint32_t line) {
      const CheckLines &lines = document.checks(written.targets.front().first).lines;
      writeOffsets(written.line.pattern, lines.numberOf(revision.placeOf(line)));
    });
    edits = editsFor(document.text(), placed, removals);
  }
  Trial trial(analysis, edits, stop);
  bool holds = trial.objections().empty() && !stop.stop_requested();
  forEachLine(document.text(), placed, removals, [&](const PrefixedLine &written, uint32_t line) {
    holds = holds && hitsItsTargets(trial.after, written, line);
  });
  return holds ? std::optional(std::move(trial)) : std::nullopt;
}

} // namespace filecheck
