#include "rules/common/performance.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_uncoalesced_access {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_uncoalesced(numba_words, analysis, "cuda.threadIdx.x", findings);
}

} // namespace

extern const Rule definition{
    .name = "numba-cuda-uncoalesced-access",
    .severity = Severity::Note,
    .summary = "The threads of a warp access a device array far apart from each other.",
    .explanation = R"(
A GPU fetches global memory in sectors of 32 bytes, so the 32 threads of a warp should use
neighbouring elements. They differ in the first result of `cuda.grid`, which therefore belongs in
the last subscript of an array in C order. kernlint runs one warp, and reports the worst access of
each array if it takes at least 16 sectors, and four times as many as it needs.

Not reported: an index that depends on data; an array whose dtype or order is not known; a constant
column, as in `points[i, 0]`, if the shape is not known.
)",
    .bad = R"code(
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    row, column = cuda.grid(2)
    a[row, column] *= 2

double[(32, 32), (32, 32)](cuda.to_device(np.ones((1024, 1024), np.float32)))
)code",
    .good = R"code(
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    column, row = cuda.grid(2)
    a[row, column] *= 2

double[(32, 32), (32, 32)](cuda.to_device(np.ones((1024, 1024), np.float32)))
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::numba_cuda_uncoalesced_access
