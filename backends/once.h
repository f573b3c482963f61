#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace kernlint::backends {

/// Computes the value for each key once. Other threads that ask meanwhile wait for it.
template <typename Value>
class Once {
public:
  const Value& get(const std::string& key, llvm::function_ref<Value()> compute) {
    std::unique_lock all(mutex_);
    Entry& entry = entries_[key];
    all.unlock();
    const std::lock_guard own(entry.mutex);
    if (!entry.value)
      entry.value.emplace(compute());
    return *entry.value;
  }

private:
  struct Entry {
    std::mutex mutex;
    std::optional<Value> value;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

} // namespace kernlint::backends
