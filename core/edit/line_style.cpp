#include "core/edit/line_style.h"

#include "core/syntax/check_file.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

bool isInBlockComment(std::string_view lead) { return lead.find('*') != npos; }

/// The whole-line directive, of any call, that is closest to the gap before `line`.
const Directive *nearestDirective(const Document &document, uint32_t line) {
  const Directive *nearest = nullptr;
  auto distance = [&](const Directive &directive) {
    return directive.line < line ? 2 * (line - directive.line) - 2
                                 : 2 * (directive.line - line) + 1;
  };
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    uint32_t after = checks.firstFrom(line);
    for (uint32_t index : {after - 1, after}) {
      if (index >= checks.directives.size())
        continue;
      const Directive &directive = checks.directives[index];
      if (isCommentLead(document.text().line(directive.line).substr(0, directive.column)) &&
          (!nearest || distance(directive) < distance(*nearest)))
        nearest = &directive;
    }
  }
  return nearest;
}

/// The comment mark of the call's RUN line, or else of the first line that has one.
std::string leadOfFile(const Document &document, size_t call) {
  const Text &text = document.text();
  if (const Location &run = document.calls()[call].location; run.file.empty()) {
    std::string_view line = text.line(run.range.start.line);
    if (size_t at = line.find("RUN:"); at != npos && isCommentLead(line.substr(0, at)))
      return isInBlockComment(line.substr(0, at)) ? "// " : std::string(line.substr(0, at));
  }
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    if (std::string_view mark = lineCommentMark(text.line(line)); !mark.empty())
      return fmt::format("{} ", mark);
  return "// ";
}

} // namespace

std::string LineStyle::line(std::string_view head, std::string_view pattern) const {
  std::string result = lead;
  result.resize(std::max(result.size() + head.size() + 1, size_t{colonColumn}) - head.size() - 1,
                ' ');
  result += fmt::format("{}:", head);
  if (!pattern.empty() && !blanksCount)
    result.resize(std::max(result.size() + 1, size_t{patternColumn}), ' ');
  return fmt::format("{}{}{}", result, pattern, ending);
}

LineStyle styleAt(const Document &document, size_t call, uint32_t line) {
  const Text &text = document.text();
  const Flags &flags = document.checks(call).flags;
  LineStyle style{.lead = leadOfFile(document, call),
                  .blanksCount = flags.strictWhitespace && flags.matchFullLines,
                  .ending = text.lineEnding(std::min(line, text.lineCount() - 1))};
  const Directive *model = nearestDirective(document, line);
  if (!model)
    return style;
  std::string_view lead = text.line(model->line).substr(0, model->column);
  std::string_view mark = trim(lead);
  // Without a line comment of its own, a directive is a model only for its neighbours.
  bool opensComment = mark.starts_with("/*");
  bool isNeighbour = model->line + 1 == line || (model->line == line && !opensComment);
  if (!isNeighbour && (mark.empty() || isInBlockComment(mark)))
    return style;
  style.lead = opensComment ? std::string(lead.size(), ' ') : std::string(lead);
  if (!mark.empty() && !opensComment && lead.ends_with("  ")) {
    style.lead.resize(lead.find_last_not_of(" \t") + 2);
    style.colonColumn = model->headEnd;
  }
  if (model->patternColumn > model->headEnd + 1)
    style.patternColumn = model->patternColumn;
  return style;
}

TextEdit insertLines(const Text &text, uint32_t line, std::string lines) {
  uint32_t last = text.lineCount() - 1;
  if (line <= last || text.line(last).empty()) {
    Position start{std::min(line, last), 0};
    return {{start, start}, std::move(lines)};
  }
  Position end = text.lineRange(last).end;
  return {{end, end}, fmt::format("{}{}", text.lineEnding(last), lines)};
}

} // namespace filecheck
