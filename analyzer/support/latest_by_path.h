#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace kernlint {

/// The latest item for each path, kept from one analysis for the next. Shared by all threads.
template <typename Item>
class LatestByPath {
public:
  /// Null if there is none.
  std::shared_ptr<const Item> find(const std::string& path) const {
    const std::lock_guard lock(mutex_);
    const auto entry = items_.find(path);
    return entry == items_.end() ? nullptr : entry->second;
  }

  void put(const std::string& path, std::shared_ptr<const Item> item) {
    const std::lock_guard lock(mutex_);
    items_[path].swap(item);
  }

private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<const Item>> items_;
};

} // namespace kernlint
