#include "rules/common/initialisation.h"

namespace kernlint::rules::cuda_uninitialized_output {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_unwritten_accumulators("clear it with `cudaMemset` before the launch",
                                "copy a first value to it before the launch", analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-uninitialized-output",
    Severity::Warning,
    "A kernel accumulates into uninitialized memory.",
    R"text(
`cudaMalloc` does not clear memory. The memory is often 0 in a fresh process, which hides the bug,
and holds earlier results later on.

An update such as `+=` or `atomicAdd` is reported if the launch is the first use of the pointer
since its allocation, and the kernel has no plain store to it.

Not reported: memory that is also reachable through a member, a global or another function, since
other code may initialize it.
)text",
    R"code(
__global__ void total(const float* x, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(sum, x[i]);
}

void run(const float* x, int n) {
  float* sum;
  cudaMalloc(&sum, sizeof(float));
  total<<<(n + 255) / 256, 256>>>(x, sum, n);
}
)code",
    R"code(
__global__ void total(const float* x, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(sum, x[i]);
}

void run(const float* x, int n) {
  float* sum;
  cudaMalloc(&sum, sizeof(float));
  cudaMemset(sum, 0, sizeof(float));
  total<<<(n + 255) / 256, 256>>>(x, sum, n);
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_uninitialized_output
