#include "rules/common/bounds.h"

namespace kernlint::rules::numba_repeated_index {

extern const Rule definition{
    "numba-repeated-index",
    Severity::Note,
    "One access uses an index twice, where the others use each once.",
    R"text(
In a stencil over three or more axes, one subscript has the index of another axis, and at least three
other accesses to that array agree on an index of its own. That is mostly a typing mistake, which shows
only on a grid that is no cube.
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
