#include "core/edit/line_numbers.h"

#include "core/syntax/check_file.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace filecheck {
namespace {

/// The `n` of `@LINE+n` or `@LINE-n`. Absent for any other expression.
std::optional<int64_t> offsetIn(const Pattern &pattern, std::span<const Term> terms) {
  using enum Term::Kind;
  if (terms.size() != 3 || terms[0].kind != Line || terms[1].kind != Literal ||
      (terms[2].kind != Add && terms[2].kind != Subtract))
    return std::nullopt;
  std::optional offset = decimal<int32_t>(pattern.slice(terms[1].span));
  return offset && terms[2].kind == Subtract ? std::optional(-int64_t{*offset})
                                             : std::optional<int64_t>(offset);
}

} // namespace

CheckLines linesAfter(const CheckFile &checks, std::span<const TextEdit> edits,
                      const Revision &revision) {
  // An edit at the start of a part's first line is inside the part.
  auto shifted = [&](uint32_t line) {
    uint32_t result = line;
    for (auto &[range, text] : edits)
      if (range.start.line < line && line != CheckLines().end)
        result += std::ranges::count(text, '\n') - (range.end.line - range.start.line);
    return result;
  };
  const CheckLines &old = checks.lines;
  CheckLines lines{shifted(old.first), shifted(old.end), old.numberOfFirst};
  if (old.numberOfFirst == old.first + 1)
    lines.numberOfFirst = lines.first + 1;
  if (revision.current()->bytes().find("@LINE") != std::string_view::npos)
    for (uint32_t line = lines.first; line < std::min(lines.end, revision.current()->lineCount());
         ++line)
      lines.earlierNumbers.push_back(old.numberOf(revision.placeOf(line)));
  return lines;
}

std::vector<TextEdit> lineOffsetEdits(const Document &document) {
  std::map<Range, std::string> offsets;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckLines &lines = document.checks(call).lines;
    const std::vector<uint32_t> &numbers = lines.earlierNumbers;
    for (const Directive &directive : document.checks(call).directives) {
      for (const NumericBlock &block : directive.pattern->numbers) {
        std::optional<int64_t> old = offsetIn(*directive.pattern, block.expression);
        int64_t target = lines.numberOf(directive.line) + old.value_or(0);
        if (!old || numbers.empty() || target < numbers.front() || target > numbers.back())
          continue;
        // New lines have the number of the line that they went in before, so that is the last.
        int64_t line = lines.first + (std::ranges::upper_bound(numbers, target) - numbers.begin());
        if (int64_t offset = line - 1 - directive.line;
            offset != *old && (*old != 0 || block.expression[2].kind == Term::Kind::Add))
          offsets[directive.rangeOf(block.expression[1].span)] = fmt::to_string(std::abs(offset));
      }
    }
  }
  std::vector<TextEdit> edits;
  edits.reserve(offsets.size());
  for (auto &[range, text] : offsets)
    edits.push_back({range, std::move(text)});
  return edits;
}

} // namespace filecheck
