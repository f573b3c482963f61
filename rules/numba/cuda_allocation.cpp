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
  return Finding{concat("this shape must be a compile-time constant, and ", reason, " is not"),
                 {allocation.span, "is not known when compiling"},
                 {},
                 "compute it as a Python `int` outside the kernel, such as `PADDED = TILE + 1`"};
}

} // namespace

extern const Rule definition{
    "numba-cuda-allocation",
    Severity::Error,
    "Device code allocates memory, or the shape of a shared or local array is not a compile-time "
    "constant.",
    R"text(
The shape of `cuda.shared.array` and `cuda.local.array` must be a compile-time constant, which Numba
calls a literal. A kernel parameter, `blockDim.x`, `a.shape[0]` and a NumPy integer are not
literals. Neither is `TILE + 1` when it is computed inside the kernel.

Device code also has no heap. It cannot call `np.zeros` or `.copy()`, create a list, or do
arithmetic on whole arrays. The CUDA simulator accepts all of these, so they fail only on a GPU.

Not reported:

- a shape from a global, a closure variable or a local that holds a literal;
- arithmetic on plain numbers, such as `2 * 8`;
- a shape that is a parameter of a device function;
- array views and `a[:] = 0`, which do not allocate;
- allocations in a project that mentions `CUDA_ENABLE_NRT`.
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
