// Memory that a kernel only updates, so that its result builds on what the memory held.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct Accumulator {
  Span update;
  /// Such as `add`.
  std::string function;
  bool is_atomic;
  std::string buffer;
  Span allocation;
  Contents contents;
};

/// The first update of each such buffer.
std::vector<Accumulator> find_accumulators(KernelAnalysis& analysis);
/// Those of them that nothing has written.
std::vector<Accumulator> find_unwritten_accumulators(KernelAnalysis& analysis);

} // namespace kernlint::analyses
