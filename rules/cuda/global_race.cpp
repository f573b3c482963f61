#include "rules/common/races.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_global_race {
namespace {

bool is_own(const analyses::Race& race) {
  return race.first.buffer.scope == ir::Buffer::Scope::Launch;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races({.words = cuda_words,
                .for_one_access =
                    "use an atomic such as `atomicAdd`, or give each thread an element of its own",
                .for_two_accesses =
                    "write the results to a second buffer, or split the work into two launches",
                .takes = is_own},
               analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-global-race",
    Severity::Error,
    "Two threads access the same element of global memory without atomics, and at least one writes "
    "it.",
    R"(
The result then depends on which thread runs first. Typical causes:

- The index leaves out a thread or block index that varies, so several threads get the same element.
- The kernel writes `a[i]` and reads `a[i + 1]`.
- The code synchronizes only within a block: `if (threadIdx.x == 0)` still leaves one writer per
  block, `__syncthreads()` does not order different blocks, and `atomicAdd_block` is not atomic
  between them.
- One thread uses a plain access while another uses `atomicAdd`.

Not reported:

- threads that all store the same value;
- different pointers that might overlap;
- indices that collide only for some sizes;
- accesses that a lock or an atomic ticket counter may order.
)",
    R"code(
__global__ void total(const float* x, float* sum) {
  *sum += x[blockIdx.x * blockDim.x + threadIdx.x];
}

void run(const float* x, float* sum) { total<<<4, 64>>>(x, sum); }
)code",
    R"code(
__global__ void total(const float* x, float* sum) {
  atomicAdd(sum, x[blockIdx.x * blockDim.x + threadIdx.x]);
}

void run(const float* x, float* sum) { total<<<4, 64>>>(x, sum); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_global_race
