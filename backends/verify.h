// `kernlint verify`: from the analysis of some files to a verdict on each of their kernels.
//
//     subject -> plan -> harness -> build -> runs -> verdict
#pragma once

#include "analyzer/driver/analyze.h"
#include "backends/options.h"
#include "backends/verdict.h"

namespace kernlint::backends {

struct Verified {
  const driver::Kernel* kernel;
  /// The one that is for it, if any is.
  std::optional<Backend> backend;
  Verdict verdict;
  /// Those of the checked files whose analysis leads to it.
  std::set<std::string> roots;
};

/// `report` has its evaluations. A failure is a missing toolchain, or a wrong call.
Result<std::vector<Verified>> verify(const driver::Report& report, const Options& options);

} // namespace kernlint::backends
