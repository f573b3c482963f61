#include "rules/common/grid.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_grid_coverage {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_uncovered_data(numba_words, "round the grid up: `(n + block - 1) // block`", analysis,
                        findings);
}

} // namespace

extern const Rule definition{
    "numba-cuda-grid-coverage",
    Severity::Warning,
    "The grid of a `cuda.jit` launch has too few blocks to cover all the data.",
    R"text(
A store is guarded by `i < n`, so the kernel expects a partial last block. But the grid has too few
blocks to reach `n`, and some elements are never written. The grid size may be rounded down
(`n // 256`), be divided by more than the block size, or have two axes swapped. The finding is an
error if the value of `n` is known.

Not reported:

- sizes that are asserted or computed to be a multiple of the block size;
- kernels with no guard;
- grid-stride loops;
- remaining elements that another launch handles.
)text",
    R"code(
from numba import cuda

@cuda.jit
def clear(a):
    i = cuda.grid(1)
    if i < a.shape[0]:
        a[i] = 0.0

def run(a):
    clear[a.shape[0] // 256, 256](a)
)code",
    R"code(
from numba import cuda

@cuda.jit
def clear(a):
    i = cuda.grid(1)
    if i < a.shape[0]:
        a[i] = 0.0

def run(a):
    clear[(a.shape[0] + 255) // 256, 256](a)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_cuda_grid_coverage
