#include "rules/common/bounds.h"

namespace kernlint::rules::numba_repeated_index {

extern const Rule definition{
    "numba-repeated-index",
    Severity::Note,
    "An access uses the same index for two axes, unlike the other accesses to that array.",
    R"text(
In a stencil over three or more axes, `a[i, j + 1, i]` among accesses like `a[k, j, i]` is usually a
typo. It goes out of bounds only if the axes differ in length, so tests on a cubic grid can miss it.

The access is reported if at least three other accesses to the same array agree on a different index
for that axis. If the suspect pattern occurs twice, twelve other accesses must agree.
)text",
    R"code(
from numba import njit

@njit
def smooth(a, out):
    for k in range(1, a.shape[0] - 1):
        for j in range(1, a.shape[1] - 1):
            for i in range(1, a.shape[2] - 1):
                out[k, j, i] = a[k, j, i - 1] + a[k, j, i + 1] + a[k, j - 1, i] + a[i, j + 1, i]
)code",
    R"code(
from numba import njit

@njit
def smooth(a, out):
    for k in range(1, a.shape[0] - 1):
        for j in range(1, a.shape[1] - 1):
            for i in range(1, a.shape[2] - 1):
                out[k, j, i] = a[k, j, i - 1] + a[k, j, i + 1] + a[k, j - 1, i] + a[k, j + 1, i]
)code",
    nullptr,
    report_odd_subscripts,
    hazards,
};

} // namespace kernlint::rules::numba_repeated_index
