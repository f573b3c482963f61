// A fault in a run may be caused by a guessed input, and not by the kernel. An excuse is such an
// explanation. It is found by running again with other inputs, such as a longer array.
#pragma once

#include "backends/inputs/trial.h"
#include "backends/run/observation.h"

namespace kernlint::backends {

/// If it is empty, the fault is the kernel's.
struct Excuse {
  /// Inputs that avoid the fault, with which the testing goes on.
  std::optional<Trial> cure;
  /// The condition that `cure` meets, such as "`x` is long enough". May be empty.
  std::string need;
  /// What the kernel assumes of its inputs. It makes the verdict `inconclusive`.
  std::string assumption;

  bool is_empty() const { return !cure && assumption.empty(); }
};

using TryOut = llvm::function_ref<Observation(const Trial&)>;

/// `fault` is one of the faults in `seen`, which is the result of running `trial`.
Excuse find_excuse(const Scenario& scenario, const Trial& trial, const Observation& seen,
                   const Fault& fault, TryOut try_out);

} // namespace kernlint::backends
