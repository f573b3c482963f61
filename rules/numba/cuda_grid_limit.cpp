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
    "The second or third axis of a grid can exceed the limit of 65,535 blocks.",
    R"text(
CUDA allows 2^31 - 1 blocks along `x`, but only 65,535 along `y` and `z`. A launch with more fails.

A `y` or `z` extent is reported if it is a constant above the limit, a data size, or a product of
data sizes, such as `rows` or `batch * heads`. A data size is one that is passed to the kernel.

Not reported: an extent that a check or a `min` limits, and a size that is divided by the block
size.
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
