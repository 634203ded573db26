#include "core/edit/insertion.h"

#include "core/model/scope.h"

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

} // namespace

std::optional<std::vector<TextEdit>> tryInsertions(const Analysis &analysis,
                                                   std::span<const Insertion> insertions,
                                                   std::span<const uint32_t> removals,
                                                   const std::stop_token &stop) {
  const Text &text = analysis.document->text();
  std::vector<TextEdit> edits;
  for (const Insertion &insertion : insertions)
    edits.push_back(insertLines(text, insertion.line, render(insertion)));
  for (uint32_t line : removals) {
    Range range{{line, 0}, text.positionOf(text.lineStart(line + 1))};
    if (edits.back().range.end == range.start)
      edits.back().range.end = range.end;
    else
      edits.push_back({range});
  }
  Trial trial(analysis, edits, stop);
  if (!trial.objections().empty() || stop.stop_requested())
    return std::nullopt;

  uint32_t added = 0;
  for (size_t index = 0; index < insertions.size(); ++index) {
    Position start = edits[index].range.start;
    for (const PrefixedLine &written : insertions[index].lines)
      if (!hitsItsTargets(trial.after, written, start.line + (start.column > 0) + added++))
        return std::nullopt;
  }
  return trial.edits();
}

} // namespace filecheck
