// Floating-point code that fails for narrow data or for large values.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"

namespace kernlint::analyses {

/// A function that takes no 16-bit floats gets data as it was loaded, though the kernel widens
/// another load from the same tensor.
struct UnwidenedLoad {
  Span call;
  std::string_view function;
  Span load;
  Span widening;
};

/// A variable holds data as it was loaded, and a run-time `if` makes a float32 of that data, though
/// the kernel widens another load from the same tensor.
struct WidenedInBranch {
  Span assigned;
  Span load;
  Span widening;
};

/// A sum that may be taken in 16 bits, and that is added to a float32.
struct NarrowSum {
  Span sum;
  Span addition;
};

std::vector<UnwidenedLoad> find_unwidened_loads(KernelAnalysis& analysis);
std::vector<WidenedInBranch> find_widened_in_branch(KernelAnalysis& analysis);
std::vector<NarrowSum> find_narrow_sums(KernelAnalysis& analysis);
/// Each `log(1 + exp(x))` in which nothing keeps `x` small, and nothing replaces the result.
std::vector<Span> find_unguarded_softplus(KernelAnalysis& analysis);

} // namespace kernlint::analyses
