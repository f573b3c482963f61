// Blaming a fault on the guesses that made its inputs.
#pragma once

#include "backends/inputs/trial.h"
#include "backends/run/observation.h"

namespace kernlint::backends {

/// With none of these, the fault is the kernel's.
struct Excuse {
  /// Inputs with which to go on.
  std::optional<Trial> cure;
  /// What those have that the kernel needs, if that is worth telling.
  std::string need;
  /// What the kernel assumes, and a caller may not keep to.
  std::string assumption;

  bool is_empty() const { return !cure && assumption.empty(); }
};

using TryOut = llvm::function_ref<Observation(const Trial&)>;

/// `fault` is of `seen`, which came of `trial`.
Excuse find_excuse(const Scenario& scenario, const Trial& trial, const Observation& seen,
                   const Fault& fault, TryOut try_out);

} // namespace kernlint::backends
