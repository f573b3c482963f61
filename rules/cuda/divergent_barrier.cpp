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
`__syncthreads()` and its kin under a condition that differs between the threads of a block is
undefined, and may hang. The condition may be a branch, a loop's bound, a `break` or a `continue`, in
the kernel or around the call of a helper.

Not reported: a plain early `return`, since a barrier does not wait for threads that have exited;
conditions on `blockIdx`, on arguments or on data that all threads load from one address; a size
that splits a block only if it is no multiple of it, unless the grid is rounded up.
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
