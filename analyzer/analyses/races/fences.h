// Data that one block hands to another through an atomic, with no fence before that atomic.
//
// The other block may then see the atomic before the data. This runs no threads: it looks for a
// lock or a signal in the order of the kernel's operations.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct MissingFence {
  Span store;
  std::string buffer;
  /// The atomic that releases a lock, or else signals that the data is ready.
  Span release;
  bool is_lock;
  /// A fence between the two that is for one block only, if there is one.
  Span small_fence;
};

std::vector<MissingFence> find_missing_fences(KernelAnalysis& analysis);

} // namespace kernlint::analyses
