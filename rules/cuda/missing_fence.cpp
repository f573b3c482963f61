#include "analyzer/analyses/races/fences.h"
#include "rules/common/witness.h"

namespace kernlint::rules::cuda_missing_fence {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::MissingFence& missing : analysis.results<analyses::find_missing_fences>()) {
    findings.push_back(
        {.message = concat("another block may see this ",
                           missing.is_lock ? "release of the lock" : "count",
                           " before the store to `", missing.buffer, '`'),
         .primary = {missing.release, "no fence for the device comes before this"},
         .labels = {{missing.store, "the other block reads this"},
                    {missing.small_fence, "this fence is for one block only"}},
         .help = "call `__threadfence()` between the store and the atomic",
         .witness = witness_of(Witness::Kind::Race, analysis.kernel, {missing.store})});
  }
}

} // namespace

extern const Rule definition{
    "cuda-missing-fence",
    Severity::Warning,
    "A block signals another block with an atomic, but has no memory fence between its stores and "
    "that atomic.",
    R"text(
An atomic does not order the memory accesses around it. So another block may see that a lock is
released, or that a counter has reached its final value, and still read stale data.
`__threadfence()` prevents this. `__threadfence_block()` works only within a block.

A store to global memory is reported if no fence separates it from:

- the release of a lock;
- an atomic increment that counts finished blocks, after which the last block reads the results of
  the others.

Not reported:

- a launch with only one block;
- code after inline PTX or after a call whose body kernlint cannot see, since either may contain a
  fence;
- `cuda::atomic` and other atomics that take a memory order.
)text",
    R"code(
__global__ void add(float* total, const float* x, int* lock) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += x[blockIdx.x];
  atomicExch(lock, 0);
}
)code",
    R"code(
__global__ void add(float* total, const float* x, int* lock) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += x[blockIdx.x];
  __threadfence();
  atomicExch(lock, 0);
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_missing_fence
