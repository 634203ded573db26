// The comments of a test's own language: their marks, what escapes from them, and their prose.
// FileCheck knows nothing of comments, but the people who write its directives think in them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace filecheck {

/// What starts a comment, or goes on with one, in the languages that tests are written in.
inline constexpr std::string_view commentMarks = "/;#*!@-% \t";

/// Whether the text before a directive's prefix is only blanks and the start of a comment.
inline bool isCommentLead(std::string_view lead) {
  return lead.find_first_not_of(commentMarks) == std::string_view::npos;
}

/// The mark that `text` starts with, if it is no language's code: `//`, `;` or a lone `#`.
std::string_view lineCommentMark(std::string_view text);

/// Whether it ends with what lit or the compiler reads even in a comment: `RUN:`, `*/`, and so on.
bool endsWithHostSyntax(std::string_view text);
/// Whether a check has any of that, or a backslash that joins lines. It is then not ours to edit.
bool reachesBeyondChecks(std::string_view checkText);

/// The first word of a line, after any blanks and comment marks.
struct LineStart {
  uint32_t column = 0;
  bool inComment = false;
};

LineStart startOf(std::string_view line);

/// Where the text of a comment that follows code starts.
std::optional<uint32_t> trailingComment(std::string_view line);

/// Whether it starts like a directive of any prefix in capitals, and not like a `TODO:`.
bool startsWithDirective(std::string_view text);

/// Whether it has a `{{regex}}` or a `[[variable]]`.
bool hasBlocks(std::string_view text);
bool looksLikeCode(std::string_view text);
bool looksLikeProse(std::string_view text);
/// Whether it carries on a sentence whose subject came just before: "lines are sorted".
bool continuesSentence(std::string_view text);

} // namespace filecheck
