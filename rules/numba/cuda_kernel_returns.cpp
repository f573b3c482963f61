#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_cuda_kernel_returns {
namespace {

Verdict verdict(const numba::KernelResult& result) {
  return Finding{
      concat("the kernel `", result.kernel,
             result.is_declared ? "` declares a result" : "` returns a value",
             ", but a kernel has none"),
      {result.span, result.is_declared ? "must be `void`" : "must be a bare `return`"},
      {},
      "store the result in an array that the launch passes; for a helper, add `device=True`"};
}

} // namespace

extern const Rule definition{
    "numba-cuda-kernel-returns",
    Severity::Error,
    "A CUDA kernel returns a value.",
    R"text(
A kernel is a `cuda.jit` function that host code launches, or that has a signature and no
`device=True`. Numba refuses one that returns anything but `None`. The CUDA simulator accepts it,
which hides the mistake.

Not reported: `return` and `return None`; device functions; functions without a signature that only
device code calls.
)text",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    a[cuda.grid(1)] *= 2.0
    return a

double[1, 8](cuda.to_device(np.ones(8)))
)code",
    R"code(
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    a[cuda.grid(1)] *= 2.0

double[1, 8](cuda.to_device(np.ones(8)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_cuda_kernel_returns
