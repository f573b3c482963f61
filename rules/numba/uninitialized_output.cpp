#include "rules/common/initialisation.h"

namespace kernlint::rules::numba_uninitialized_output {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_unwritten_accumulators("set it to 0 first, or allocate it with `np.zeros`",
                                "give it a first value, or allocate it with `np.full`", analysis,
                                findings);
}

} // namespace

extern const Rule definition{
    "numba-uninitialized-output",
    Severity::Warning,
    "A function accumulates into an array that nothing has written.",
    R"text(
`np.empty`, `cuda.device_array` and the output of a `guvectorize` function hold whatever the memory
held. That is often 0 in a small test. Reported: `+=`, `max` and their kin on such an array, where
nothing may have stored to it before.

Not reported: an array that has another name, or that other code has got first; a gufunc whose
callers pass the output.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def row_totals(a):
    totals = np.empty(a.shape[0])
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            totals[i] += a[i, j]
    return totals
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def row_totals(a):
    totals = np.zeros(a.shape[0])
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            totals[i] += a[i, j]
    return totals
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_uninitialized_output
