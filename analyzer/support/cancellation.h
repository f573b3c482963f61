#pragma once

#include <atomic>

namespace kernlint {

/// Lets another thread end an analysis early. What such an analysis gives means nothing.
struct Cancellation {
  /// Null for one that always runs to its end.
  const std::atomic<bool>* flag = nullptr;

  bool is_requested() const { return flag && flag->load(std::memory_order_relaxed); }
};

} // namespace kernlint
