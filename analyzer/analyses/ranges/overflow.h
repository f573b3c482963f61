// Indices that overflow 32 bits, at the sizes that the program itself gives.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

struct Overflow {
  Sizing sizing;
  AccessEvent access;
  /// The sum or the product that overflows, and its exact value.
  Span operation;
  DType type;
  std::int64_t value;
};

std::vector<Overflow> find_overflows(KernelAnalysis& analysis);

} // namespace kernlint::analyses
