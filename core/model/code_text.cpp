#include "core/model/code_text.h"

#include "core/host/comments.h"
#include "core/syntax/check_file.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck {
namespace {

/// Whether a comment's text is a directive at some stage of being typed: `CHE`, `CHECK-NE`.
bool startsLikeDirective(std::string_view comment, const Document &document) {
  std::string_view word(comment.begin(), std::ranges::find_if_not(comment, isPrefixCharacter));
  bool isAll = word.size() == trim(comment).size();
  for (const Call &call : document.calls())
    for (const FlagValue &prefix : call.flags().prefixes)
      if (word.starts_with(prefix.text) || (isAll && prefix.text.starts_with(word)))
        return true;
  return false;
}

/// Whether a line's text from `column` on is hidden from the test's tools. FileCheck finds a
/// directive anywhere, even in a string, and there the rest of the line is code.
bool endsInComment(std::string_view line, size_t column) {
  std::string_view before = line.substr(0, column);
  if (startOf(before).column == before.size())
    return true;
  bool marked = false; // By a character that starts a comment in some languages only.
  for (size_t at = 0; at < before.size(); ++at) {
    std::string_view rest = before.substr(at);
    size_t end = at;
    if (rest.starts_with("//"))
      return true;
    if (rest.starts_with("/*")) {
      end = before.find("*/", at + 2);
      if (end++ == npos)
        return true;
    } else if (rest[0] == '"' || (rest[0] == '\'' && !marked)) {
      for (++end; end < line.size() && line[end] != rest[0]; ++end)
        end += line[end] == '\\';
      if (end >= line.size())
        end = at; // An apostrophe, or a quote in a remark.
      else if (end >= column)
        return false;
    } else if (startsWithAny(rest, {";", "#", "@", "!"}) && (at == 0 || isBlank(before[at - 1]))) {
      marked |= rest[0] == ';' || rest.size() == 1 || contains(commentMarks, rest.substr(1, 1));
    }
    at = end;
  }
  return marked;
}

/// Where a line's check text starts, or `npos`.
size_t checkColumn(const Document &document, uint32_t number, std::string_view line) {
  size_t column = npos;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    if (uint32_t index = checks.firstFrom(number);
        index < checks.directives.size() && checks.directives[index].line == number)
      column = std::min<size_t>(column, checks.directives[index].column);
  }
  if (column != npos)
    return endsInComment(line, column) ? column : npos;
  bool isComment = !lineCommentMark(trim(line)).empty();
  size_t comment = std::min(line.find_first_not_of(commentMarks), line.size());
  return isComment && startsLikeDirective(line.substr(comment), document) ? comment : npos;
}

/// The end of a check's text, from where it can still reach the compiler or lit.
std::string_view escapingPart(std::string_view text) {
  size_t begin = trim(text).ends_with('\\') ? text.rfind('\\') : text.size();
  for (std::string_view escape : {"*/", "\r", "expected-", "RUN:"})
    begin = std::min(begin, text.find(escape));
  return text.substr(begin);
}

/// What comes before a line's check text, and what escapes from it.
std::pair<std::string_view, std::string_view> codeOf(const Document &document, uint32_t number) {
  std::string_view line = document.text().line(number);
  size_t column = checkColumn(document, number, line);
  if (column == npos)
    return {line, {}};
  std::string_view before = line.substr(0, column);
  return {before.substr(0, before.find_last_not_of(" \t") + 1), escapingPart(line.substr(column))};
}

} // namespace

std::string codeText(const Document &document) {
  std::string code;
  for (uint32_t line = 0; line < document.text().lineCount(); ++line) {
    auto [before, escaping] = codeOf(document, line);
    code.append(before).append(escaping).push_back('\n');
  }
  return code;
}

bool sameCode(const Document &before, const Document &after) {
  if (before.text().lineCount() != after.text().lineCount())
    return false;
  LineChange change = after.changeSince(before);
  for (uint32_t line = change.first; line < change.newEnd; ++line)
    if (before.text().line(line) != after.text().line(line) &&
        codeOf(before, line) != codeOf(after, line))
      return false;
  return true;
}

} // namespace filecheck
