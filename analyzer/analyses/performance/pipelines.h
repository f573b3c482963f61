// The shared memory that a loop of matrix products needs.
//
// A compiler for tiles loads the operands of later iterations ahead of time, into shared memory.
// With `n` stages it keeps `n` or `n - 1` copies of each, by the architecture. This counts the
// fewer.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct Pipeline {
  /// The first product, and the loads of the operands with the bytes of each.
  Span product;
  std::vector<std::pair<Span, std::int64_t>> loads;
  std::int64_t copies = 0;

  std::int64_t bytes_of_copy() const;
};

/// One for each innermost loop, if the launch's stages and the sizes of the tiles are known.
std::vector<Pipeline> find_pipelines(KernelAnalysis& analysis);

} // namespace kernlint::analyses
