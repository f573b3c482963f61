// Atomic updates of a tensor that nothing has written.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct UnwrittenAccumulator {
  Span update;
  /// Such as `add`.
  std::string function;
  std::string buffer;
  Span allocation;
};

std::vector<UnwrittenAccumulator> find_unwritten_accumulators(KernelAnalysis& analysis);

} // namespace kernlint::analyses
