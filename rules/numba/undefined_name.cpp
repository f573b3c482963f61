#include "rules/common/names.h"

namespace kernlint::rules::numba_undefined_name {
namespace {

void check(const ir::Facts& facts, Findings& findings) {
  report_missing_names(facts, "numba", findings);
}

} // namespace

extern const Rule definition{
    "numba-undefined-name",
    Severity::Error,
    "Jitted code uses a name that is not defined, or one that its module lacks.",
    R"text(
Numba looks up each global name when it compiles, even in a branch that never runs. A function with
a signature is compiled as soon as it is defined, so what it calls must be defined above it.

Names that NumPy does not have are reported too. NumPy 1.24 removed `np.float` and `np.int`. NumPy
2.0 removed `np.NaN` and others, which are only notes unless the project requires NumPy 2. In
`math`, `numba` and `numba.cuda`, only likely typos are reported: names that differ from a real one
by one letter.

Not reported: a file with a star import, `globals()`, `exec` or `setattr`, and a notebook, since
these may define any name.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def grid(n):
    return np.zeroes((n, n))

grid(2)
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def grid(n):
    return np.zeros((n, n))

grid(2)
)code",
    check,
};

} // namespace kernlint::rules::numba_undefined_name
