#include "rules/common/grid.h"

namespace kernlint::rules::numba_cuda_early_exit {

extern const Rule definition{
    "numba-cuda-early-exit",
    Severity::Warning,
    "A `return` that is meant to skip one element ends the whole grid-stride loop.",
    R"text(
In a grid-stride loop, each thread handles many elements. A `return` that is meant to skip one of
them also skips all the thread's remaining elements. Tests rarely show this, since the loop runs
only once per thread until there are more elements than threads.

Not reported:

- a `break`;
- a condition that depends only on the index, or on the result of an atomic;
- a search loop, which stores something before it returns;
- a launch whose grid has a thread for each element.
)text",
    R"code(
from numba import cuda

@cuda.jit
def look_up(keys, table, out):
    for i in range(cuda.grid(1), keys.shape[0], cuda.gridsize(1)):
        if keys[i] < 0:
            return
        out[i] = table[keys[i]]
)code",
    R"code(
from numba import cuda

@cuda.jit
def look_up(keys, table, out):
    for i in range(cuda.grid(1), keys.shape[0], cuda.gridsize(1)):
        if keys[i] < 0:
            continue
        out[i] = table[keys[i]]
)code",
    nullptr,
    report_abandoned_loops,
};

} // namespace kernlint::rules::numba_cuda_early_exit
