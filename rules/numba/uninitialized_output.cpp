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
    "A function accumulates into an uninitialized array.",
    R"text(
Arrays from `np.empty` and `cuda.device_array`, and the outputs of a `guvectorize` function, start
with arbitrary values. These are often 0 in a small test, which hides the bug.

An update such as `+=` or `max` is reported if no store to the array can come before it.

Not reported: an array that has an alias or was first passed to other code, since it may be
initialized that way; and a `guvectorize` function whose callers pass the output array.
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
