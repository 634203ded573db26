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

/// What tells `word` from `prefix`: the `SHA` of `CHECK-SHA` or `RV32SHA`, beside one with `ZBA`.
std::string_view ownPartOf(std::string_view word, std::string_view prefix) {
  std::string_view shared(word.begin(), std::ranges::mismatch(word, prefix).in1);
  return word.substr(shared.size() - trailing(shared, isLetter).size());
}

} // namespace

bool differByFingerSlip(std::string_view a, std::string_view b) {
  if (a.size() < b.size())
    std::swap(a, b);
  size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  if (a.size() == b.size() + 1)
    return at > 0 && a[at] == a[at - 1] && a.substr(at + 1) == b.substr(at);
  return a == b || (a.size() == b.size() && at + 1 < a.size() && a[at] == b[at + 1] &&
                    a[at + 1] == b[at] && a.substr(at + 2) == b.substr(at + 2));
}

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
    std::string meant = skeletonOf(prefix);
    uint32_t distance = editDistance(skeleton, meant, limit);
    size_t ownSize = skeletonOf(ownPartOf(word, prefix)).size();
    if (distance > limit || (distance > 1 && ownSize < 7))
      continue;
    bool sameNumber = digitsIn(word) == digitsIn(prefix);
    if (uint32_t rank = 2 * distance + !sameNumber; rank < bestRank) {
      bestRank = rank;
      bool isTypo = sameNumber && (distance == 0 || (distance == 1 && ownSize > 3));
      // `CHECKA` and `XCHECK` are words of their own, but `CHCK` and `CHEAK` are not.
      bool misspellsCheck = meant.starts_with("CHECK") && !contains(skeleton, "CHECK") &&
                            skeleton.ends_with(meant.substr(5));
      // Short siblings differ in a letter, but not in the order of their letters.
      bool isSwapped = sameNumber && distance == 1 && std::ranges::is_permutation(skeleton, meant);
      best = {prefix, isTypo || isSwapped,
              isTypo && (misspellsCheck || differByFingerSlip(skeleton, meant))};
    } else if (rank == bestRank) {
      best->isCertain = false;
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
  if (isRemark(word) ||
      containsAny(skeletonOf(word), {"FIXME", "TODO", "DISABLE", "XFAIL", "XXX", "BROKEN", "IGNORE",
                                     "DONT", "SKIP", "SHOULD"}))
    return true;
  // `_ARM_` or `ARM-NEXTx`, whether or not the RUN line of `ARM` is switched off too.
  if ((word.starts_with('_') && word.ends_with('_')) ||
      (word.ends_with('x') && word.size() > 3 && std::ranges::count_if(word, isLower) == 1 &&
       isUpper(word[word.size() - 2])))
    return true;
  return std::ranges::any_of(prefixes_, [&](std::string_view prefix) {
    // `xHECK`, `C_ECK` or `CHECX`: no slip of a finger.
    auto [crossed, original] = std::ranges::mismatch(word, prefix);
    if (word.size() == prefix.size() && word.size() > 3 && crossed != word.end() &&
        isLetter(*original) &&
        (*crossed == 'x' || (prefix == "CHECK" && isOneOf({&*crossed, 1}, {"X", "_"}))) &&
        std::equal(crossed + 1, word.end(), original + 1))
      return true;
    if (word.size() <= prefix.size())
      return false;
    // `C-HECK`.
    if (word[0] == prefix[0] && !isAlphanumeric(word[1]) && word.substr(2) == prefix.substr(1) &&
        prefix.size() > 3)
      return true;
    size_t added = word.size() - prefix.size();
    if (word.ends_with(prefix))
      return isOneOf(skeletonOf(word.substr(0, added)), {"", "X", "XX", "COM"}) ||
             (prefix == "CHECK" && isOneOf(skeletonOf(word.substr(0, added)), {"NO", "NOT"}));
    return word.starts_with(prefix) &&
           isOneOf(word.substr(prefix.size()), {"X", "x", "XX", "xx", "_", "-X"});
  });
}

} // namespace filecheck::lints
