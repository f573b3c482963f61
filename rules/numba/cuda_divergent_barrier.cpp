#include "rules/common/barriers.h"
#include "rules/numba/vocabulary.h"

namespace kernlint::rules::numba_cuda_divergent_barrier {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_divergences(numba_words, ReturnedThreads::AreIgnored, analysis, findings);
}

} // namespace

extern const Rule definition{
    "numba-cuda-divergent-barrier",
    Severity::Warning,
    "Only some threads of a block reach `cuda.syncthreads()`.",
    R"(
A barrier under a condition that differs between the threads of a block is undefined, and may hang.
Neither the compiler nor the CUDA simulator detects this.

Not reported: an early `return` before it; conditions on `blockIdx`, on parameters or on shapes,
which are the same for the whole block.
)",
    R"code(
from numba import cuda, float32

@cuda.jit
def spread(x):
    first = cuda.shared.array(1, float32)
    if cuda.threadIdx.x == 0:
        first[0] = x[0]
        cuda.syncthreads()
    x[cuda.threadIdx.x] = first[0]
)code",
    R"code(
from numba import cuda, float32

@cuda.jit
def spread(x):
    first = cuda.shared.array(1, float32)
    if cuda.threadIdx.x == 0:
        first[0] = x[0]
    cuda.syncthreads()
    x[cuda.threadIdx.x] = first[0]
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::numba_cuda_divergent_barrier
