// Keeps the texts that requests point to, where no source file or model does.
#pragma once

#include <mutex>
#include <string>
#include <unordered_set>

namespace kernlint::cpp {

/// Shared by all threads.
class Texts {
public:
  /// Equal texts are kept once.
  std::string_view keep(std::string text) {
    const std::lock_guard lock(mutex_);
    return *texts_.insert(std::move(text)).first;
  }

private:
  std::mutex mutex_;
  std::unordered_set<std::string> texts_;
};

} // namespace kernlint::cpp
