#include "core/features/lints/copies.h"

#include "core/features/lints/prefixes.h"
#include "core/host/comments.h"
#include "core/text/substrings.h"

#include <map>

namespace filecheck::lints {
namespace {

/// The word before the colon of a comment that starts as a directive does, without its suffix.
std::string_view prefixOfComment(std::string_view line) {
  LineStart start = startOf(line);
  std::string_view rest = line.substr(start.column);
  std::string_view word = start.inComment ? leading(rest, isPrefixCharacter) : "";
  bool isHead = word.size() > 1 && isUpper(word[0]) && !isLower(word[1]) &&
                rest.substr(word.size()).starts_with(':');
  return isHead ? withoutSuffix(word) : "";
}

/// The prefix of each, by its line without blanks.
std::map<std::string, std::string_view> checkCommentsOf(const Text &text) {
  std::map<std::string, std::string_view> comments;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string line(text.line(number));
    std::erase_if(line, isBlank);
    if (std::string_view prefix = prefixOfComment(text.line(number));
        !prefix.empty() && !isRemark(prefix))
      comments.emplace(std::move(line), prefix);
  }
  return comments;
}

} // namespace

bool PrefixedText::mayBeCopy() const {
  if (enabled.size() == enabled.count("CHECK"))
    return false;
  std::set<std::string_view> dead;
  for (uint32_t number = 0; number < text.lineCount(); ++number)
    if (std::string_view prefix = prefixOfComment(text.line(number));
        !prefix.empty() && !enabled.contains(prefix) && !isRemark(prefix) &&
        !dead.insert(prefix).second)
      return true;
  return false;
}

std::vector<std::string> PrefixedText::prefixesLeftTo(const PrefixedText &other) const {
  auto own = checkCommentsOf(text), shared = checkCommentsOf(other.text);
  std::erase_if(shared, [&](const auto &comment) { return !own.contains(comment.first); });
  // Not so where the author renamed the prefix in a copy, and missed some lines.
  bool isMutual = std::ranges::any_of(shared, [&](const auto &comment) {
    return enabled.contains(comment.second) && !other.enabled.contains(comment.second);
  });
  std::vector<std::string> prefixes;
  if (isMutual && 10 * shared.size() >= 9 * own.size())
    for (std::string_view prefix : other.enabled)
      if (!enabled.contains(prefix))
        prefixes.emplace_back(prefix);
  return prefixes;
}

} // namespace filecheck::lints
