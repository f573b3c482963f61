#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_division_guard {
namespace {

Verdict verdict(const numba::MisguardedDivision& division) {
  return Finding{.message = "this divisor may be zero, since the guard tests another expression",
                 .primary = {division.divisor, "is not tested"},
                 .labels = {{division.tested, "this is tested instead"}},
                 .help = concat("test `", division.divisor.excerpt(), " != 0`")};
}

} // namespace

extern const Rule definition{
    "numba-division-guard",
    Severity::Warning,
    "The test that guards a division is of another expression than its divisor.",
    R"text(
The division still runs when its divisor is zero. On the CPU, Numba then raises `ZeroDivisionError`; a
`cuda.jit` kernel gets an infinity or a NaN.

It is reported if an `if` tests that a sum is not zero, and its only statement divides by the same terms
with another sign or another constant, as `a + b` and `a - b` are.

Not reported: a test of a single variable, and a statement that also uses the sum that was tested.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def growth(new, old):
    out = np.zeros(len(new))
    for i in range(len(new)):
        if old[i] - 1 != 0:
            out[i] = new[i] / old[i] - 1
    return out

growth(np.ones(4), np.ones(4))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def growth(new, old):
    out = np.zeros(len(new))
    for i in range(len(new)):
        if old[i] != 0:
            out[i] = new[i] / old[i] - 1
    return out

growth(np.ones(4), np.ones(4))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_division_guard
