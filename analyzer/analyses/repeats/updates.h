// Stores that give another result when an autotuner runs their kernel again.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct RepeatedUpdate {
  Span span;
  std::string parameter;
  bool is_atomic;
};

std::vector<RepeatedUpdate> find_repeated_updates(KernelAnalysis& analysis);

} // namespace kernlint::analyses
