#include "core/features/lints/prefixes.h"

#include "core/text/edit_distance.h"
#include "core/text/sorted.h"
#include "core/text/substrings.h"

#include <functional>

namespace filecheck::lints {
namespace {

std::string digitsIn(std::string_view word) {
  std::string digits;
  std::ranges::copy_if(word, std::back_inserter(digits), isDigit);
  return digits;
}

} // namespace

std::string_view withoutSuffix(std::string_view word) {
  size_t dash = word.rfind('-');
  if (dash == npos || dash == 0)
    return word;
  std::string_view stem = word.substr(0, dash);
  std::string_view last = word.substr(dash + 1);
  if (std::ranges::count(suffixNames, last) > 0)
    return stem;
  constexpr std::string_view count = "-COUNT";
  bool counts = stem.ends_with(count) && !last.empty() && std::ranges::all_of(last, isDigit);
  return counts ? stem.substr(0, stem.size() - count.size()) : word;
}

std::string skeletonOf(std::string_view text) {
  std::string skeleton;
  for (char c : text)
    if (isAlphanumeric(c))
      skeleton += toUpper(c);
  return skeleton;
}

bool isRemark(std::string_view word) {
  std::string skeleton = skeletonOf(word);
  std::string_view name = leading(skeleton, isLetter);
  if (name.size() < skeleton.size() &&
      isOneOf(name, {"PR", "GH", "DR", "CWG", "LWG", "BUG", "ISSUE", "CASE", "STEP", "NOTE"}))
    return true;
  return word.starts_with("SPDX") ||
         isOneOf(skeleton,
                 {"TODO",     "FIXME",        "NOTE",     "NOTES",       "NB",      "XXX",
                  "HACK",     "BUG",          "WARNING",  "IMPORTANT",   "CAUTION", "OK",
                  "COM",      "RUN",          "REQUIRES", "UNSUPPORTED", "XFAIL",   "DEFINE",
                  "REDEFINE", "ALLOWRETRIES", "UTCARGS"});
}

Prefixes::Prefixes(const Document &document) {
  for (const Call &call : document.calls())
    for (const FlagValue &prefix : call.flags().prefixes)
      if (!prefix.text.empty())
        prefixes_.push_back(prefix.text);
  sortAndDeduplicate(prefixes_);
  std::ranges::stable_sort(prefixes_, std::greater(), &std::string_view::size);
}

bool Prefixes::has(std::string_view word) const {
  return std::ranges::find(prefixes_, word) != prefixes_.end();
}

std::optional<Prefixes::Nearest> Prefixes::nearest(std::string_view word) const {
  std::string skeleton = skeletonOf(word);
  uint32_t limit = std::min<size_t>((skeleton.size() + 1) / 4, 2);
  std::optional<Nearest> best;
  uint32_t bestRank = UINT32_MAX;
  for (std::string_view prefix : prefixes_) {
    uint32_t distance = editDistance(skeleton, skeletonOf(prefix), limit);
    if (distance > limit)
      continue;
    bool sameNumber = digitsIn(word) == digitsIn(prefix);
    if (uint32_t rank = 2 * distance + !sameNumber; rank < bestRank) {
      bestRank = rank;
      best = {prefix, sameNumber && (distance == 0 || (distance == 1 && skeleton.size() > 3))};
    }
  }
  return best;
}

bool Prefixes::hasRelative(std::string_view word) const {
  std::string_view family = leading(word, isLetter);
  return family.size() >= 2 && std::ranges::any_of(prefixes_, [&](std::string_view prefix) {
           return leading(prefix, isLetter) == family;
         });
}

bool Prefixes::isSwitchedOff(std::string_view word) const {
  if (isRemark(word) || containsAny(skeletonOf(word), {"FIXME", "TODO", "DISABLE", "XFAIL", "XXX",
                                                       "BROKEN", "IGNORE", "DONT", "SKIP"}))
    return true;
  return std::ranges::any_of(prefixes_, [&](std::string_view prefix) {
    if (word.size() <= prefix.size())
      return false;
    size_t added = word.size() - prefix.size();
    if (word.ends_with(prefix))
      return isOneOf(skeletonOf(word.substr(0, added)), {"", "X", "XX"}) ||
             (prefix == "CHECK" && isOneOf(skeletonOf(word.substr(0, added)), {"NO", "NOT"}));
    return word.starts_with(prefix) &&
           isOneOf(word.substr(prefix.size()), {"X", "x", "XX", "xx", "_"});
  });
}

} // namespace filecheck::lints
