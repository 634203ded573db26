// For results that are gathered call by call, and then merged.
#pragma once

#include <algorithm>
#include <vector>

namespace filecheck {

template <typename Item> void sortAndDeduplicate(std::vector<Item> &items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Keeps the order of first appearance.
template <typename Item> void appendIfNew(std::vector<Item> &items, Item item) {
  if (std::find(items.begin(), items.end(), item) == items.end())
    items.push_back(std::move(item));
}

} // namespace filecheck
