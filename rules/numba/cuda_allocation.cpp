#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_cuda_allocation {
namespace {

using Kind = numba::DeviceAllocation::Kind;

Verdict verdict(const numba::DeviceAllocation& allocation) {
  if (allocation.kind >= Kind::Array)
    return Finding{
        .message = concat("this makes a new ", allocation.kind == Kind::List ? "list" : "array",
                          ", but device code cannot allocate"),
        .primary = {allocation.span, "allocates"},
        .help = "use `cuda.local.array(n, dtype)` with a constant `n`, and work element by element",
        .cause = allocation.span,
        .unless = {ProjectFact{ProjectFact::Kind::DeviceCodeAllocates}}};
  const std::string_view reason =
      allocation.kind == Kind::Parameter      ? "a parameter of the kernel"
      : allocation.kind == Kind::Arithmetic   ? "arithmetic, even on constants,"
      : allocation.kind == Kind::NumpyInteger ? "a NumPy integer"
                                              : "a size of the launch or of an array";
  return Finding{concat("this shape must be a literal to Numba, and ", reason, " is none"),
                 {allocation.span, "is not known when compiling"},
                 {},
                 "compute it as a Python `int` outside the kernel, such as `PADDED = TILE + 1`"};
}

} // namespace

extern const Rule definition{
    "numba-cuda-allocation",
    Severity::Error,
    "Device code allocates, or gives shared or local memory a shape that is no literal.",
    R"text(
The shape of `cuda.shared.array` and `cuda.local.array` must be a literal to the compiler. A
kernel's parameter, `blockDim.x`, `a.shape[0]` and a NumPy integer are not, and neither is
arithmetic on a named constant inside the kernel. Device code has no heap, so it cannot call
`np.zeros` or `.copy()`, make a list, or compute with whole arrays. The simulator accepts all of
these.

Not reported: globals, closure variables and locals that hold a literal; `2 * 8`; a device
function's parameter; views and `a[:] = 0`; allocations in a project that names `CUDA_ENABLE_NRT`.
)text",
    R"code(
import numpy as np
from numba import cuda, float32

TILE = 32

@cuda.jit
def copy(a):
    tile = cuda.shared.array(TILE + 1, float32)
    tile[cuda.threadIdx.x] = a[cuda.threadIdx.x]

copy[1, TILE](cuda.to_device(np.ones(TILE)))
)code",
    R"code(
import numpy as np
from numba import cuda, float32

TILE = 32
PADDED = TILE + 1

@cuda.jit
def copy(a):
    tile = cuda.shared.array(PADDED, float32)
    tile[cuda.threadIdx.x] = a[cuda.threadIdx.x]

copy[1, TILE](cuda.to_device(np.ones(TILE)))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_cuda_allocation
