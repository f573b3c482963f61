#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_division_guard {
namespace {

Verdict verdict(const numba::MisguardedDivision& division) {
  return Finding{.message = concat("this divides by `", division.divisor.excerpt(),
                                   "`, but its guard tests `", division.tested.excerpt(), '`'),
                 .primary = {division.divisor, "only this is the divisor"},
                 .labels = {{division.tested, "tested as if it were the divisor"}},
                 .help = concat("divide by `(", division.tested.excerpt(), ")`, or test `",
                                division.divisor.excerpt(), " != 0`")};
}

} // namespace

extern const Rule definition{
    "numba-division-guard",
    Severity::Warning,
    "A division lacks the parentheses that its guard assumes.",
    R"text(
Under `if n - 1 != 0`, the expression `x / n - 1` divides by `n` and then subtracts 1. Either the parentheses are
missing and the result is wrong, or the guard is wrong and the division can still be by zero.

It is reported if the guard compares a sum with zero, by `!=` or `>`, and the same sum stands after a `/` or a `//` with no parentheses.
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
