#include "core/features/lints/prefixes.h"

#include "core/text/edit_distance.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

using Parts = std::vector<std::string_view>;

Parts partsOf(std::string_view text) {
  Parts parts;
  while (!text.empty()) {
    std::string_view part = leading(text, isAlphanumeric);
    if (!part.empty())
      parts.push_back(part);
    text.remove_prefix(std::max<size_t>(part.size(), 1));
  }
  return parts;
}

bool isSuffix(std::string_view part) { return std::ranges::count(suffixNames, part) > 0; }
bool isCount(std::string_view part) { return std::ranges::all_of(part, isDigit); }

/// `CHECK-SAME-ARM` for `CHECK-ARM-SAME`.
std::optional<SuffixMistake> findMisplaced(std::string_view word, const Prefixes &prefixes) {
  for (std::string_view part : partsOf(word)) {
    size_t at = part.data() - word.data();
    if (!isSuffix(part) || at + part.size() == word.size())
      continue;
    std::string prefix = fmt::format("{}{}", word.substr(0, at), word.substr(at + part.size() + 1));
    if (prefixes.has(prefix))
      return SuffixMistake{fmt::format("{}-{}", prefix, part)};
  }
  return std::nullopt;
}

/// Short words are one letter from many others, and `EXT`, `NAME` or `NOP` names many a prefix.
bool isWordOfItsOwn(std::string_view word, std::string_view suffix) {
  return (suffix.size() < 5 && !word.starts_with(suffix.front())) ||
         isOneOf(word, {"NET", "NEST", "NO", "NOP", "NOR", "NOTE", "NON", "NOW", "SAFE", "SAVE",
                        "SOME", "SME", "DIAG", "DBG", "DA", "LABELS"});
}

/// `tail` follows the prefix. It may have lost or changed its dashes.
std::optional<SuffixMistake> findMisspelled(std::string_view prefix, std::string_view tail) {
  std::string skeleton = skeletonOf(tail);
  std::string_view number = trailing(skeleton, isDigit);
  std::string_view name = std::string_view(skeleton).substr(0, skeleton.size() - number.size());
  if (!number.empty() && editDistance(name, "COUNT", 1) <= 1)
    return SuffixMistake{fmt::format("{}-COUNT-{}", prefix, number)};
  // `CHECKNO`, and the `CHECK-A` of `CHECK-A-NEXT`, are rather prefixes than slips.
  uint32_t limit = isAlphanumeric(tail.front()) || withoutSuffix(tail) != tail ? 0 : 1;
  for (std::string_view suffix : suffixNames) {
    if (editDistance(skeleton, suffix, limit) > limit)
      continue;
    bool slipped = differByFingerSlip(skeleton, suffix);
    if (slipped || !isWordOfItsOwn(skeleton, suffix))
      return SuffixMistake{fmt::format("{}-{}", prefix, suffix), "",
                           slipped || (suffix.size() > 3 && number.empty())};
  }
  return std::nullopt;
}

std::optional<SuffixMistake> findInvented(std::string_view prefix, const Parts &parts) {
  auto has = [&](std::string_view part) { return std::ranges::count(parts, part) > 0; };
  auto suffix = std::ranges::find_if(parts, isSuffix);
  auto count = std::ranges::find_if(parts, isCount);
  bool hasSuffix = suffix != parts.end();
  std::string simple = hasSuffix ? fmt::format("{}-{}", prefix, *suffix) : std::string(prefix);

  if (has("LITERAL"))
    return SuffixMistake{simple + "{LITERAL}", "`{LITERAL}` goes in braces, before the colon"};
  if (has("COUNT") && count == parts.end())
    return SuffixMistake{hasSuffix ? simple : "", "`-COUNT-` needs a number, and no other suffix"};
  if (hasSuffix && count != parts.end() && (has("COUNT") || isSuffix(parts.front())))
    return SuffixMistake{has("COUNT") && !has("NOT") ? fmt::format("{}-COUNT-{}", prefix, *count)
                                                     : "",
                         "only a plain directive takes a count; repeat the line instead"};
  if (std::ranges::count_if(parts, isSuffix) > 1)
    return SuffixMistake{has("NOT")    ? fmt::format("{}-NOT", prefix)
                         : has("SAME") ? fmt::format("{}-SAME", prefix)
                                       : simple,
                         "a directive has only one suffix"};
  if (isSuffix(parts.front()) ||
      (parts.size() == 1 && isOneOf(parts.front(), {"NEVER", "REGEX", "PREV", "NEXTLINE"})))
    return SuffixMistake{
        "", "the suffixes are `-NEXT`, `-SAME`, `-EMPTY`, `-NOT`, `-DAG`, `-LABEL` and `-COUNT-n`"};
  return std::nullopt;
}

} // namespace

std::optional<SuffixMistake> findSuffixMistake(std::string_view word, const Prefixes &prefixes) {
  if (auto misplaced = findMisplaced(word, prefixes))
    return misplaced;
  for (std::string_view prefix : prefixes.all()) {
    if (word.size() <= prefix.size() || !equalIgnoringCase(word.substr(0, prefix.size()), prefix))
      continue;
    std::string_view tail = word.substr(prefix.size());
    if (auto misspelled = findMisspelled(prefix, tail))
      return misspelled;
    Parts parts = partsOf(tail);
    if (isAlphanumeric(tail.front()) || parts.empty() || !word.starts_with(prefix))
      continue;
    // In `CHECK-ARM-NEXT`, the prefix is `CHECK-ARM`.
    if (isSuffix(parts.front()) || parts.size() == 1 ||
        isOneOf(parts.front(), {"COUNT", "LITERAL"}))
      if (auto invented = findInvented(prefix, parts))
        return invented;
  }
  return std::nullopt;
}

} // namespace filecheck::lints
