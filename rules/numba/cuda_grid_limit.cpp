#include "rules/common/grid.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_grid_limit {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_long_axis(numba_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-cuda-grid-limit",
    Severity::Note,
    "The second or third axis of a grid can pass 65,535 blocks.",
    R"text(
CUDA allows 2^31 - 1 blocks along `x`, but only 65,535 along `y` and `z`. Reported: such an extent that
is a size which the kernel gets, or a product of such sizes, unless a test or a `min` limits it. A
size that is divided by the block's is not reported.
)text",
    R"code(
from numba import cuda

@cuda.jit
def clear(a):
    column, row = cuda.grid(2)
    if column < a.shape[1]:
        a[row, column] = 0.0

def run(a):
    rows, columns = a.shape
    clear[((columns + 255) // 256, rows), (256, 1)](a)
)code",
    R"code(
from numba import cuda

@cuda.jit
def clear(a):
    row, column = cuda.grid(2)
    if column < a.shape[1]:
        a[row, column] = 0.0

def run(a):
    rows, columns = a.shape
    clear[(rows, (columns + 255) // 256), (1, 256)](a)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::numba_cuda_grid_limit
