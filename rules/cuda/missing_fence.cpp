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
    "A block hands data to another through an atomic, with no fence before it.",
    R"text(
An atomic orders nothing but itself. Another block that sees a lock released, or a counter reach its
end, may still read old data. `__threadfence_block()` is not enough between blocks.

Reported: a store to global memory before the release of a lock, and one before an atomic count after
which the last block reads the results of the others.

Not reported: a launch of one block; anything after inline PTX or a call out of sight, which may be a
fence; `cuda::atomic` and other atomics that take a memory order.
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
