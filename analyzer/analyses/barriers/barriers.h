// Threads that do not wait at the same places.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

/// A block's barrier that one thread waits at, and another of its block passes by.
struct Divergence {
  enum class Cause : std::uint8_t { Branch, Iterations, Data, Return, SharedLoop };
  Sizing sizing;
  Cause cause;
  Span barrier;
  /// The innermost branch or loop around it that threads pass differently.
  Span control;
  Instance waiting;
  Instance absent;
  /// `control` is a whole loop, and not the condition of a branch.
  bool is_loop = false;
};

struct MaskMismatch {
  Sizing sizing;
  Span call;
  std::uint64_t mask;
  Instance caller;
  /// The lane that the mask names in vain, and the barrier that it waits at instead. With no
  /// barrier, it is the caller's own lane, which the mask leaves out.
  std::int64_t lane;
  Span barrier;
};

std::vector<Divergence> find_divergences(KernelAnalysis& analysis);
std::vector<MaskMismatch> find_mask_mismatches(KernelAnalysis& analysis);

} // namespace kernlint::analyses
