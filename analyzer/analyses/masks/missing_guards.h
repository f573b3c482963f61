// Accesses that lack the guard which another access has for the same thread.
//
// This is `missing_masks.h` for kernels of single threads. It needs no sizes either.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct MissingGuard {
  Span access;
  std::string buffer;
  Span guard;
  Size extent;
};

/// The first such access, since one guard that comes too late leaves several open.
std::optional<MissingGuard> find_missing_guard(KernelAnalysis& analysis);

/// A store to an array of several axes, by a thread's place in a grid that is rounded up, with no
/// test of that place.
struct UnguardedStore {
  Span access;
  std::string buffer;
  std::uint32_t axis;
};
std::optional<UnguardedStore> find_unguarded_store(KernelAnalysis& analysis);

} // namespace kernlint::analyses
