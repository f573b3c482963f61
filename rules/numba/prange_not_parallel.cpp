#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_prange_not_parallel {
namespace {

Verdict verdict(const numba::PlainPrange& loop) {
  return Finding{.message = concat("this `prange` is a plain `range`, since `",
                                   loop.definition.text(), "` lacks `parallel=True`"),
                 .primary = {loop.loop, "runs on one thread"},
                 .labels = {{loop.definition, "compiled without `parallel=True`"}},
                 .help = "add `parallel=True` to the decorator, or write `range`",
                 .unless = {loop.unless}};
}

} // namespace

extern const Rule definition{
    "numba-prange-not-parallel",
    Severity::Note,
    "A function has a `prange`, but is never compiled with `parallel=True`.",
    R"text(
Without `parallel=True`, `prange` means `range`. The results are correct, but the loop runs on one
thread. Only the first such loop of a function is reported.

Not reported: `parallel=` given by a variable; a function that the project also compiles with
`parallel=True`; a function that may be inlined into its caller.
)text",
    R"code(
import numpy as np
from numba import njit, prange

@njit
def total(a):
    s = 0.0
    for i in prange(a.size):
        s += a[i]
    return s

total(np.ones(8))
)code",
    R"code(
import numpy as np
from numba import njit, prange

@njit(parallel=True)
def total(a):
    s = 0.0
    for i in prange(a.size):
        s += a[i]
    return s

total(np.ones(8))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_prange_not_parallel
