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
Numba checks no bounds, so such a read gives any value, and such a write corrupts memory. Reported:
an index that passes the array's extent by a constant, such as `a[i + 1]` in `range(len(a))`, in a
`range` or a `prange`; and a count that is rounded down to less than the step of its unrolled loop.

Not reported: accesses under a condition on data; loops that may end early; arrays whose extents
are not related to the loop. `kernlint kernels` lists what the function requires of those.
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
