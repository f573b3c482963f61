#include "rules/common/bounds.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_out_of_bounds {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Overrun& overrun : analysis.results<analyses::find_loop_overruns>()) {
    Finding& finding = findings.emplace_back(
        describe(numba_words, overrun, "end the loop earlier, or make the array longer"));
    finding.severity = overrun.sizing.is_symbolic ? Severity::Warning : Severity::Error;
  }
  report_bad_roundings(analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-out-of-bounds",
    Severity::Warning,
    "A loop in a jitted function goes past the end of an array.",
    R"text(
Numba does not check bounds by default, so such a read returns garbage, and such a write corrupts
memory.

Reported, in `range` and `prange` loops:

- an index that exceeds the array's extent by a constant, such as `a[i + 1]` for
  `i in range(len(a))`;
- an unrolled loop whose bound is rounded, but not to a multiple of its step, such as `n - n % 2`
  with a step of 4.

Not reported: accesses under a condition that depends on run-time data, loops that may exit early,
and arrays whose size has no known relation to the loop bound. `kernlint kernels` lists the sizes
that the function requires of such arrays.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def steps(a):
    out = np.zeros(len(a))
    for i in range(len(a)):
        out[i] = a[i + 1] - a[i]
    return out
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def steps(a):
    out = np.zeros(len(a))
    for i in range(len(a) - 1):
        out[i] = a[i + 1] - a[i]
    return out
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_out_of_bounds
