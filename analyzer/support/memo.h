// Values that are worked out once for each key, by whichever thread asks first.
#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace kernlint {

template <typename Key, typename Value>
class Memo {
public:
  /// Other threads that ask for the same key wait for `make`.
  template <typename Make>
  const Value& get(const Key& key, Make make) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[key];
    lock.unlock();
    std::call_once(entry.once, [&] { entry.value.emplace(make()); });
    return *entry.value;
  }

private:
  struct Entry {
    std::once_flag once;
    std::optional<Value> value;
  };
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

} // namespace kernlint
