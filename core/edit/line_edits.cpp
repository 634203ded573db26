#include "core/edit/line_edits.h"

#include "core/edit/revision.h"
#include "core/host/comments.h"

#include <algorithm>

namespace filecheck {

TextEdit changePattern(const Text &text, const Directive &directive, std::string_view pattern) {
  return smallestEdit(text, directive.patternRange(), pattern);
}

TextEdit changeSuffix(const Text &text, const CheckFile &checks, const Directive &directive,
                      std::string_view suffix) {
  std::string_view line = text.line(directive.line);
  auto begin = static_cast<uint32_t>(directive.column + checks.prefixOf(directive).size());
  auto end = static_cast<uint32_t>(line.find_first_of("{:", begin));
  if (directive.patternColumn <= directive.headEnd + 1 || directive.pattern->text.empty())
    return {onLine(directive.line, {begin, end}), std::string(suffix)};
  std::string head = std::string(suffix).append(line.substr(end, directive.headEnd - end));
  head.resize(std::max<size_t>(head.size() + 1, directive.patternColumn - begin), ' ');
  return {onLine(directive.line, {begin, directive.patternColumn}), std::move(head)};
}

std::optional<TextEdit> removeDirective(const Text &text, const Directive &directive) {
  std::string_view line = text.line(directive.line);
  std::string_view lead = line.substr(0, directive.column);
  if (reachesBeyondChecks(line.substr(directive.column)) || lead.find("/*") != lead.npos ||
      lead.find("*/") != lead.npos)
    return std::nullopt;
  if (isCommentLead(lead)) {
    bool isLast = directive.line + 1 == text.lineCount();
    return TextEdit{isLast ? text.lineRange(directive.line)
                           : Range{{directive.line, 0}, {directive.line + 1, 0}}};
  }
  lead = lead.substr(0, lead.find_last_not_of(" \t") + 1);
  for (std::string_view mark : {"//", " ;", " #"}) {
    if (lead.ends_with(mark)) {
      auto code =
          static_cast<uint32_t>(lead.find_last_not_of(" \t", lead.size() - mark.size() - 1) + 1);
      return TextEdit{{{directive.line, code}, text.lineRange(directive.line).end}};
    }
  }
  return std::nullopt;
}

void sortEdits(std::vector<TextEdit> &edits) {
  std::ranges::stable_sort(edits, {}, &TextEdit::range);
}

} // namespace filecheck
