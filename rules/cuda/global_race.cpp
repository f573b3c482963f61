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
    "Two threads of a launch touch one global element without atomics, and one writes.",
    R"(
The subscript leaves out an index that varies, or the kernel writes `a[i]` and reads `a[i + 1]`.
`if (threadIdx.x == 0)` still leaves one writer in each block, and `__syncthreads()` does not order two blocks.
A plain access also races with an atomic sum, and so does an `atomicAdd_block` with that of another block.

Not reported: threads that all store one value; pointers that merely may overlap; subscripts that
collide only at some sizes; code that a lock or a ticket may order.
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
