#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

namespace kernlint {

/// Keeps the order of items with equal keys. `std::stable_sort` would do, but libstdc++ 12's calls
/// a deprecated function, which Clang reports as our fault.
template <typename Item, typename Key>
void stable_sort_by(std::vector<Item>& items, Key key) {
  std::multimap<std::decay_t<std::invoke_result_t<Key, const Item&>>, Item> sorted;
  for (Item& item : items) {
    auto position = std::invoke(key, item);
    sorted.emplace(std::move(position), std::move(item));
  }
  items.clear();
  for (auto& entry : sorted)
    items.push_back(std::move(entry.second));
}

template <typename Item>
void sort_and_deduplicate(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

} // namespace kernlint
