#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_fastmath_test {
namespace {

Verdict verdict(const numba::FoldedTest& folded) {
  return Finding{
      .message =
          concat("`fastmath` assumes that no value is ", folded.is_for_nan ? "a NaN" : "infinite",
                 ", so the compiler may replace this test by a constant"),
      .primary = {folded.test, "may give the same answer for every value"},
      .labels = {{folded.decorator, "`fastmath` is set here"}},
      .help =
          R"(leave out `nnan` and `ninf`: write `fastmath={"reassoc", "contract", "arcp", "afn", "nsz"}`)"};
}

} // namespace

extern const Rule definition{
    "numba-fastmath-test",
    Severity::Warning,
    "A function tests for NaN or infinity, but `fastmath` tells the compiler that there is none.",
    R"text(
With `fastmath=True`, LLVM may assume that no value is a NaN (the flag `nnan`) and that none is infinite
(`ninf`). It then replaces the test by a constant, so `np.isnan(x)` is false even for a NaN. There is no error.

| flag | tests that it breaks |
| --- | --- |
| `nnan` | `isnan`, `isfinite`, `x != x` |
| `ninf` | `isinf`, `x == np.inf` |

Only the first such test of a function is reported, since one change to its decorator mends them all.

Not reported: functions for a GPU, other uses of `np.inf`, and a function that gets `fastmath` from its caller.
)text",
    R"code(
import numpy as np
from numba import njit

@njit(fastmath=True)
def total(a):
    result = 0.0
    for x in a:
        if not np.isnan(x):
            result += x
    return result

total(np.array([1.0, np.nan]))
)code",
    R"code(
import numpy as np
from numba import njit

@njit(fastmath={"reassoc", "contract", "arcp", "afn", "nsz"})
def total(a):
    result = 0.0
    for x in a:
        if not np.isnan(x):
            result += x
    return result

total(np.array([1.0, np.nan]))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_fastmath_test
