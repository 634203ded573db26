#include "core/edit/placement.h"

#include "core/model/scope.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

/// Whether the first label of the file is inside a function of its IR. Absent if it has none.
std::optional<bool> labelsAreInside(const Document &document) {
  for (size_t call = 0; call < document.calls().size(); ++call)
    for (const Directive &directive : document.checks(call).directives)
      if (directive.kind == Kind::Label)
        return ir::Functions(document.text()).at(directive.line).has_value();
  return std::nullopt;
}

/// The body is a block of YAML. Its first line sets the indentation, and one with less ends it.
LineStyle styleInMir(const Text &text, uint32_t line, const SourceFunction &function,
                     const LineStyle &style) {
  while (line < function.end && trim(text.line(line)).empty())
    ++line;
  std::string_view model = text.line(std::min(line, function.end - 1));
  size_t indent = function.body == function.end ? 2 : model.find_first_not_of(' ');
  return {std::string(indent, ' ') + "; ", 0, 0, style.blanksCount, style.ending};
}

} // namespace

Span spanOf(const Trace &trace, const ir::Function &function) {
  return {trace.text().lineStart(function.line), trace.text().lineStart(function.end)};
}

std::vector<uint32_t> directivesWithin(const Trace &trace, Span span) {
  std::vector<uint32_t> directives;
  for (uint32_t index = 0; index < trace.checks->directives.size(); ++index)
    if (const Search *search = placeOf(trace, index);
        search && search->match.begin < span.end && search->match.end > span.begin)
      directives.push_back(index);
  return directives;
}

std::vector<bool> checkedLines(const Trace &trace) {
  std::vector<bool> isChecked(trace.text().lineCount());
  for (const Search &search : trace.searches)
    if (search.outcome == Outcome::Matched || search.outcome == Outcome::Assumed)
      std::fill(isChecked.begin() + trace.lineOf(search.match.begin),
                isChecked.begin() + trace.lineOf(search.match.end) + 1, true);
  return isChecked;
}

std::optional<std::vector<uint32_t>> linesOfChecks(const Document &document, const Trace &trace,
                                                   const ir::Function &function) {
  const std::vector<Directive> &directives = trace.checks->directives;
  Span span = spanOf(trace, function);
  std::vector<uint32_t> within = directivesWithin(trace, span);
  std::vector<uint32_t> lines;
  if (within.empty())
    return lines;
  if (directives[within.front()].kind != Kind::Label ||
      trace.lineOf(placeOf(trace, within.front())->match.begin) != function.line)
    return std::nullopt;

  // Lines that fail are the function's too, but a last NOT also guards what comes after it.
  uint32_t end = within.back() + 1;
  for (uint32_t index = end;
       index < directives.size() && directives[index].kind != Kind::Label && !placeOf(trace, index);
       ++index)
    if (directives[index].kind != Kind::Not)
      end = index + 1;
  for (uint32_t index = within.front(); index < end; ++index) {
    const Directive &directive = directives[index];
    std::string_view line = document.text().line(directive.line);
    if (!isCommentLead(line.substr(0, directive.column)) || line.find("/*") < directive.column)
      return std::nullopt;
    lines.push_back(directive.line);
  }
  return lines;
}

uint32_t homeLine(const Document &document, const SourceFunction &function) {
  if (function.language == Language::Mir)
    return function.body;
  bool inside = function.language != Language::Other && function.body < function.end &&
                labelsAreInside(document).value_or(function.language == Language::Llvm);
  return inside ? function.body : function.line;
}

uint32_t lineByOrder(const Document &document, const Trace &trace, uint32_t offset) {
  const CheckFile &checks = *trace.checks;
  for (uint32_t index = 0; index < checks.directives.size(); ++index)
    if (const Search *search = placeOf(trace, index); search && search->match.begin >= offset)
      return checks.directives[index].line;
  return checks.directives.empty() ? std::min(checks.lines.end, document.text().lineCount())
                                   : checks.directives.back().line + 1;
}

LineStyle styleNear(const Document &document, size_t call, uint32_t line,
                    const SourceFunction &function) {
  LineStyle style = styleAt(document, call, line);
  if (function.language == Language::Mir)
    return line < function.body || line > function.end
               ? style
               : styleInMir(document.text(), line, function, style);
  std::string_view mark = trim(style.lead);
  std::string_view needed = function.language == Language::Llvm ? ";" : "//";
  if (function.language != Language::Assembly && !mark.starts_with(needed))
    mark = needed, style = {fmt::format("{} ", needed), 0, 0, style.blanksCount, style.ending};
  // Above a function, checks are indented as it is, and not as those inside the one before.
  if (std::string_view header = document.text().line(line); line == function.line) {
    std::string_view indentation = header.substr(0, header.find_first_not_of(" \t"));
    style = {fmt::format("{}{} ", indentation, mark), 0, 0, style.blanksCount, style.ending};
  }
  return style;
}

} // namespace filecheck
