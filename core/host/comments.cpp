#include "core/host/comments.h"

#include "core/script/script.h"
#include "core/text/substrings.h"

#include <string>

namespace filecheck {
namespace {

/// A token in lower case without the punctuation around it, or nothing if it is not a word.
std::string plainWord(std::string_view token) {
  token = token.substr(0, token.find_last_not_of(".,;:!?)") + 1);
  token.remove_prefix(token.starts_with('('));
  if (token.empty() || !isLetter(token.front()) ||
      !std::ranges::all_of(token, [](char c) { return isLetter(c) || c == '\'' || c == '-'; }))
    return {};
  std::string word(token);
  std::ranges::transform(word, word.begin(), toLower);
  return word;
}

std::string_view takeToken(std::string_view &text) {
  std::string_view token = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(token.size()));
  return token;
}

bool isOnlyEnglish(std::string_view word) {
  return isOneOf(word, {"the",   "an",      "is",    "are",     "was",   "be",    "that",   "these",
                        "it",    "its",     "we",    "should",  "would", "will",  "must",   "can",
                        "has",   "have",    "does",  "doesn't", "don't", "can't", "which",  "when",
                        "since", "because", "there", "here",    "below", "above", "whether"});
}

/// These are also opcodes and keywords.
bool isAlsoEnglish(std::string_view word) {
  return isOneOf(word, {"a",  "this", "and",  "or", "not", "no",   "to",   "of",  "for", "in",
                        "on", "if",   "with", "as", "by",  "from", "only", "all", "but", "so"});
}

} // namespace

std::string_view lineCommentMark(std::string_view text) {
  bool isShort = text.starts_with(';') || text.starts_with("# ") || text == "#";
  return text.substr(0, text.starts_with("//") ? 2 : isShort);
}

bool endsWithHostSyntax(std::string_view text) {
  // The second is a trigraph for a backslash, and the third is for `clang -verify`.
  return endsWithAny(text, {"*/", "?\?/", "expected-"}) || !keywordEnding(text).empty();
}

bool reachesBeyondChecks(std::string_view checkText) {
  // Not find_first_of, which calls memchr for each byte: a dead prefix may have megabytes of lines.
  for (size_t at = 0; at < checkText.size(); ++at)
    if (char last = checkText[at]; (last == ':' || last == '.' || last == '/' || last == '-') &&
                                   endsWithHostSyntax(checkText.substr(0, at + 1)))
      return true;
  return trim(checkText).ends_with('\\');
}

LineStart startOf(std::string_view line) {
  static const std::string marksAndBlanks = std::string(commentMarks) + '<'; // of `<!--`
  size_t begin = line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  size_t column = std::min(line.find_first_not_of(marksAndBlanks, begin), line.size());
  std::string_view lead = line.substr(begin, column - begin);
  // The other marks are sigils when a name follows at once: `%A`, `@f`, `#define`.
  bool inComment = startsWithAny(trim(lead), {"//", "/*", ";"}) ||
                   (!trim(lead).empty() && isBlank(lead.back()) && trim(lead) != "-");
  return {static_cast<uint32_t>(column), inComment};
}

std::optional<uint32_t> trailingComment(std::string_view line) {
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    char mark = line[at];
    char next = line[at + 1];
    if (mark == '/'
            ? next == '/' || next == '*'
            : (mark == ';' || mark == '#' || mark == '@') && isBlank(line[at - 1]) && isBlank(next))
      return at + startOf(line.substr(at)).column;
  }
  return std::nullopt;
}

bool startsWithDirective(std::string_view text) {
  std::string_view head = leading(text, isPrefixCharacter), rest = text.substr(head.size());
  return !head.empty() && std::ranges::none_of(head, isLower) && rest.starts_with(':') &&
         !rest.starts_with("::") && !isOneOf(head, {"TODO", "FIXME", "NOTE", "COM"});
}

bool hasBlocks(std::string_view text) { return containsAny(text, {"{{", "[["}); }

bool looksLikeCode(std::string_view text) {
  text = trim(text);
  if (hasBlocks(text))
    return true;
  if (looksLikeProse(text))
    return false;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    bool sigil = contains("%@$!", text.substr(at, 1)) && isAlphanumeric(text[at + 1]);
    bool operand = text[at] == ',' && at > 0 && isDigit(text[at - 1]);
    if (sigil || operand)
      return true;
  }
  return containsAny(text, {" = ", "0x"});
}

bool looksLikeProse(std::string_view text) {
  text = trim(text);
  if (hasBlocks(text))
    return false;
  bool endsSentence = text.ends_with('.') || text.ends_with('?');
  size_t tokens = 0, words = 0;
  bool english = false, maybeEnglish = false;
  while (!text.empty()) {
    std::string word = plainWord(takeToken(text));
    ++tokens;
    words += !word.empty();
    english |= isOnlyEnglish(word);
    maybeEnglish |= isAlsoEnglish(word);
  }
  return tokens >= 2 && (((english || endsSentence) && 2 * words >= tokens) ||
                         (maybeEnglish && words >= 3 && 4 * words >= 3 * tokens));
}

bool continuesSentence(std::string_view text) {
  text = trim(text);
  std::string word = plainWord(takeToken(text));
  return isOnlyEnglish(word) || isAlsoEnglish(word) ||
         startsWithAny(word, {"line", "directive", "check", "prefix", "pattern", "statement"}) ||
         isOneOf(word, {"instead", "cannot", "matches", "needs", "requires", "ensures", "tests",
                        "uses", "supports", "lacks", "emits", "generates"});
}

} // namespace filecheck
