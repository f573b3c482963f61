#include "rules/common/performance.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_bank_conflict {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_bank_conflicts(numba_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    .name = "numba-cuda-bank-conflict",
    .severity = Severity::Note,
    .summary = "The threads of a warp use different words of one bank of shared memory.",
    .explanation = R"(
Shared memory has 32 banks, and each 4-byte word lies in the next bank. If the threads of a warp use
different words of one bank, they are served one after the other. That happens when they read down a
column of a tile that is 32 words wide. kernlint runs one warp, and reports the worst access of each
array. If longer rows would free all its accesses of conflicts, the help gives the length.

Not reported: an index that depends on data, or on a size that is not known; a block of several
dimensions whose size is not known; atomics.
)",
    .bad = R"code(
import numpy as np
from numba import cuda, float32

@cuda.jit
def transpose(a):
    tile = cuda.shared.array((32, 32), float32)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    tile[y, x] = a[y, x]
    cuda.syncthreads()
    a[y, x] = tile[x, y]

transpose[1, (32, 32)](cuda.to_device(np.ones((32, 32), np.float32)))
)code",
    .good = R"code(
import numpy as np
from numba import cuda, float32

@cuda.jit
def transpose(a):
    tile = cuda.shared.array((32, 33), float32)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    tile[y, x] = a[y, x]
    cuda.syncthreads()
    a[y, x] = tile[x, y]

transpose[1, (32, 32)](cuda.to_device(np.ones((32, 32), np.float32)))
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::numba_cuda_bank_conflict
