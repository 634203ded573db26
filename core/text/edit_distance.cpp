#include "core/text/edit_distance.h"

#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {

uint32_t editDistance(std::string_view a, std::string_view b, uint32_t limit) {
  constexpr uint32_t mostEdits = 3; // The work is exponential in this.
  auto same = [](char x, char y) { return toLower(x) == toLower(y); };
  auto [left, right] = std::ranges::mismatch(a, b, same);
  a.remove_prefix(left - a.begin());
  b.remove_prefix(right - b.begin());
  size_t sizeDifference = std::max(a.size(), b.size()) - std::min(a.size(), b.size());
  if (a.empty() || b.empty() || sizeDifference > limit)
    return std::min<size_t>(sizeDifference, limit + 1);
  if (limit == 0)
    return 1;

  uint32_t rest = std::min(limit, mostEdits) - 1;
  uint32_t best =
      std::min({editDistance(a.substr(1), b.substr(1), rest), editDistance(a.substr(1), b, rest),
                editDistance(a, b.substr(1), rest)});
  if (a.size() > 1 && b.size() > 1 && same(a[0], b[1]) && same(a[1], b[0]))
    best = std::min(best, editDistance(a.substr(2), b.substr(2), rest));
  return best > rest ? limit + 1 : best + 1;
}

} // namespace filecheck
