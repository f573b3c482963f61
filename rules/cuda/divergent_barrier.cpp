#include "rules/common/barriers.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_divergent_barrier {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_divergences(cuda_words, ReturnedThreads::AreIgnored, analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-divergent-barrier",
    Severity::Error,
    "Only some threads of a block reach a barrier.",
    R"(
A barrier such as `__syncthreads()` has undefined behaviour, and may hang, if it depends on a
condition that differs between the threads of a block. The condition may be an `if`, a loop bound, a
`break` or a `continue`. The barrier may be in the kernel or in a helper that it calls.

Not reported:

- a plain early `return`, since a barrier does not wait for threads that have exited;
- conditions that are the same for the whole block: those on `blockIdx`, on kernel arguments, or on
  data that all threads load from one address;
- a test such as `i < n` that splits a block only if `n` is not a multiple of the block size. It is
  reported if the grid is rounded up, since the launch then expects such an `n`.
)",
    R"code(
__global__ void fold(float* x) {
  __shared__ float part[64];
  const int t = threadIdx.x;
  part[t] = x[t];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) {
      part[t] += part[t + half];
      __syncthreads();
    }
  }
  x[t] = part[0];
}

void run(float* x) { fold<<<1, 64>>>(x); }
)code",
    R"code(
__global__ void fold(float* x) {
  __shared__ float part[64];
  const int t = threadIdx.x;
  part[t] = x[t];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half)
      part[t] += part[t + half];
    __syncthreads();
  }
  x[t] = part[0];
}

void run(float* x) { fold<<<1, 64>>>(x); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_divergent_barrier
