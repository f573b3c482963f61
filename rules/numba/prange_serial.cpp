#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_prange_serial {
namespace {

Verdict verdict(const numba::SerialLoop& loop) {
  return Finding{concat("this `", loop.exit.before(' ').before('(').text(),
                        "` makes the whole `prange` run on one thread"),
                 {loop.exit, "leaves the loop"},
                 {{loop.loop, "is not run in parallel"}},
                 "count the cases with `+=` and act after the loop, or check them before it"};
}

} // namespace

extern const Rule definition{
    "numba-prange-serial",
    Severity::Warning,
    "A statement leaves a `prange` early, so the loop runs on one thread.",
    R"text(
Numba runs a loop in parallel only if it has a single exit. With `break`, `return`, `raise` or
`assert` in the outermost `prange`, the results are correct, but the loop runs on one thread.

Not reported: `continue`, a `break` of an inner loop, a callee that raises, and a `prange` within
another.
)text",
    R"code(
import numpy as np
from numba import njit, prange

@njit(parallel=True)
def total(a):
    assert a.size > 0
    s = 0.0
    for i in prange(a.size):
        assert a[i] >= 0.0
        s += a[i]
    return s

total(np.ones(8))
)code",
    R"code(
import numpy as np
from numba import njit, prange

@njit(parallel=True)
def total(a):
    assert a.min() >= 0.0
    s = 0.0
    for i in prange(a.size):
        s += a[i]
    return s

total(np.ones(8))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_prange_serial
