#include "rules/common/grid.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_grid_coverage {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_uncovered_data(cuda_words, "round the grid up: `(n + block - 1) / block`", analysis,
                        findings);
}

} // namespace

extern const Rule definition{
    "cuda-grid-coverage",
    Severity::Warning,
    "The grid has too few blocks to cover all the data.",
    R"text(
A store is guarded by `i < n`, so the kernel expects a partial last block. But the grid has too few
blocks to reach `n`, and some elements are never written. The grid size may be rounded down
(`n / 256`), be divided by more than the block size, or have two axes swapped. The finding is an
error if the value of `n` is known.

Not reported:

- sizes that are asserted or computed to be a multiple of the block size;
- kernels with no guard;
- grid-stride loops;
- remaining elements that another launch handles.

If the launching function is called in its own file, only the sizes that those callers pass are
checked.
)text",
    R"code(
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}

void run(float* x, int n) { clear<<<n / 256, 256>>>(x, n); }
)code",
    R"code(
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}

void run(float* x, int n) { clear<<<(n + 255) / 256, 256>>>(x, n); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_grid_coverage
