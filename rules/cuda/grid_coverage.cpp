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
    "The grid ends before the data does.",
    R"text(
A store is guarded by `i < n`, so the kernel expects a last block that is not full. But the grid
rounds down, divides by a larger block, or has two axes swapped, and some elements are never written.
It is an error where `n` is known.

Not reported: sizes that are asserted or built to divide; kernels with no guard; grid-stride loops;
a tail that another launch handles. A function that its own file calls is judged only by the sizes
that those callers pass.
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
