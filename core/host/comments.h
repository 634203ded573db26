// Guesses where a comment's text starts, and whether that text is a sentence or a pattern.
// FileCheck knows nothing of comments, but the people who write its directives think in them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace filecheck {

/// The first word of a line, after any blanks and comment marks.
struct LineStart {
  uint32_t column = 0;
  bool inComment = false;
};

LineStart startOf(std::string_view line);

/// Where the text of a comment that follows code starts.
std::optional<uint32_t> trailingComment(std::string_view line);

/// Whether it has a `{{regex}}` or a `[[variable]]`.
bool hasBlocks(std::string_view text);
bool looksLikeCode(std::string_view text);
bool looksLikeProse(std::string_view text);
/// Whether it carries on a sentence whose subject came just before: "lines are sorted".
bool continuesSentence(std::string_view text);

} // namespace filecheck
