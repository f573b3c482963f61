#include "rules/witness.h"

namespace kernlint::rules {
namespace {

Verdict past_the_end(const analyses::Overrun& overrun) {
  if (overrun.setting.framework != "numba" || !overrun.visit.by.iteration.empty() ||
      overrun.visit.by.ids.empty() || !overrun.setting.launch || !is_meant(overrun.setting))
    return std::nullopt;
  Finding finding =
      describe(overrun, concat("go on only if the index is `< ", overrun.visit.buffer.name,
                               ".shape[", overrun.axis, "]`"));
  finding.severity = overrun.setting.needs_remainder ? Severity::Warning : Severity::Error;
  return finding;
}

Verdict off_by_one(const analyses::Overshoot& overshoot) {
  return overshoot.setting.framework == "numba" ? Verdict(describe(overshoot)) : std::nullopt;
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, past_the_end, findings);
  judge(facts, off_by_one, findings);
}

} // namespace

extern const Rule numba_cuda_bounds_guard{
    "numba-cuda-bounds-guard",
    Severity::Error,
    "A thread of a `cuda.jit` launch goes past the end of an array.",
    R"(
A grid mostly has more threads than the array has elements, and Numba checks no bounds on the GPU.
`i > n` for `i >= n`, and `and` for `or` in an early return, leave threads in. It is a warning where
the grid is a rounded-up quotient of a size that is not known.

Not reported: kernels with no launch in sight; bounds that are not related to the array.
)",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def increment(a):
    i = cuda.grid(1)
    a[i] += 1.0

increment[2, 32](cuda.to_device(np.zeros(50)))
)code",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def increment(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] += 1.0

increment[2, 32](cuda.to_device(np.zeros(50)))
)code",
    check,
};

} // namespace kernlint::rules
