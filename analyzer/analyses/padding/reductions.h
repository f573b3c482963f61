// Reductions whose result is changed by the lanes that a mask turns off.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

struct PaddedReduction {
  Span span;
  ir::Reduce::Function function;
  std::string_view name;
  /// The load, or what gave the lanes their value.
  Span origin;
  /// Absent if it is only known not to be 0.
  std::optional<double> value;
};

std::vector<PaddedReduction> find_padded_reductions(KernelAnalysis& analysis);

} // namespace kernlint::analyses
