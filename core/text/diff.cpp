#include "core/text/diff.h"

#include "core/text/position.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_map>

namespace filecheck {
namespace {

using Items = Interval<struct ItemUnit>;

constexpr size_t maxTableCells = 10'000;

/// The longest part of `pairs`, which ascend in `before`, that ascends in `after` too.
std::vector<DiffStep> longestAscending(const std::vector<DiffStep> &pairs) {
  std::vector<uint32_t> ends; // For each length, the pair with which it ends soonest.
  std::vector<uint32_t> previous;
  for (const DiffStep &pair : pairs) {
    auto end = std::ranges::lower_bound(ends, pair.after, {},
                                        [&](uint32_t at) { return pairs[at].after; });
    previous.push_back(end == ends.begin() ? 0 : end[-1]);
    (end == ends.end() ? ends.emplace_back() : *end) = previous.size() - 1;
  }
  std::vector<DiffStep> longest(ends.size());
  for (size_t index = ends.size(), at = index > 0 ? ends.back() : 0; index-- > 0; at = previous[at])
    longest[index] = pairs[at];
  return longest;
}

struct Differ {
  void pairUp(Items a, Items b) {
    uint32_t tail = 0;
    for (; !a.empty() && !b.empty() && before[a.end - 1] == after[b.end - 1]; ++tail)
      --a.end, --b.end;
    while (!a.empty() && !b.empty() && before[a.begin] == after[b.begin])
      pairs.push_back({a.begin++, b.begin++});
    if (size_t cells = size_t{a.size()} * b.size(); cells > maxTableCells)
      cutAtAnchors(a, b);
    else if (cells > 0)
      fillTable(a, b);
    for (uint32_t at = 0; at < tail; ++at)
      pairs.push_back({a.end + at, b.end + at});
  }

  void cutAtAnchors(Items a, Items b) {
    struct Seen {
      uint32_t before = 0, after = 0, place = 0;
    };
    std::unordered_map<std::string_view, Seen> seen;
    for (uint32_t at = a.begin; at < a.end; ++at)
      ++seen[before[at]].before;
    for (uint32_t at = b.begin; at < b.end; ++at)
      if (auto found = seen.find(after[at]); found != seen.end())
        ++found->second.after, found->second.place = at;
    std::vector<DiffStep> unique;
    for (uint32_t at = a.begin; at < a.end; ++at)
      if (const Seen &item = seen[before[at]]; item.before == 1 && item.after == 1)
        unique.push_back({at, item.place});

    if (unique.empty()) {
      DiffStep middle{a.begin + a.size() / 2, b.begin + b.size() / 2};
      pairUp({a.begin, middle.before}, {b.begin, middle.after});
      return pairUp({middle.before, a.end}, {middle.after, b.end});
    }
    for (DiffStep anchor : longestAscending(unique)) {
      pairUp({a.begin, anchor.before}, {b.begin, anchor.after});
      pairs.push_back(anchor);
      a.begin = anchor.before + 1, b.begin = anchor.after + 1;
    }
    pairUp(a, b);
  }

  /// A cell has the best score for the items from its own on: after a pair, and inside a gap.
  void fillTable(Items a, Items b) {
    struct Cell {
      int paired = 0; ///< If its two items are paired. 0 if they cannot be.
      std::array<int, 2> best{};
    };
    std::vector<Cell> table((a.size() + 1) * (b.size() + 1));
    auto cell = [&table, a, b](uint32_t i, uint32_t j) -> Cell & {
      return table[(i - a.begin) * (b.size() + 1) + j - b.begin];
    };
    for (uint32_t i = a.end; i-- > a.begin;) {
      for (uint32_t j = b.end; j-- > b.begin;) {
        int worth = score ? score(i, j) : before[i] == after[j] ? 4 : 0;
        int paired = worth > 0 ? worth + cell(i + 1, j + 1).best[0] : 0;
        int skipped = std::max(cell(i + 1, j).best[1], cell(i, j + 1).best[1]);
        cell(i, j) = {paired, {std::max(paired, skipped - 1), std::max(paired, skipped)}};
      }
    }
    for (bool inGap = false; !a.empty() && !b.empty();) {
      const Cell &here = cell(a.begin, b.begin);
      inGap = here.paired == 0 || here.paired < here.best[inGap];
      if (!inGap)
        pairs.push_back({a.begin++, b.begin++});
      else if (cell(a.begin + 1, b.begin).best[1] >= cell(a.begin, b.begin + 1).best[1])
        ++a.begin;
      else
        ++b.begin;
    }
  }

  std::span<const std::string> before;
  std::span<const std::string> after;
  const DiffScore &score;
  std::vector<DiffStep> pairs;
};

} // namespace

std::vector<DiffStep> diff(std::span<const std::string> before, std::span<const std::string> after,
                           const DiffScore &score) {
  DiffStep end{static_cast<uint32_t>(before.size()), static_cast<uint32_t>(after.size())};
  Differ differ{before, after, score};
  differ.pairUp({0, end.before}, {0, end.after});
  differ.pairs.push_back(end);
  std::vector<DiffStep> steps;
  DiffStep next{0, 0};
  for (DiffStep pair : differ.pairs) {
    while (next.before < pair.before)
      steps.push_back({.before = next.before++});
    while (next.after < pair.after)
      steps.push_back({.after = next.after++});
    steps.push_back({next.before++, next.after++});
  }
  steps.pop_back();
  return steps;
}

} // namespace filecheck
