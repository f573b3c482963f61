#include "analyzer/analyses/initialisation/shared_memory.h"
#include "analyzer/assumptions/analyses.h"
#include "rules/common/witness.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_uninitialized_shared {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& read : analysis.results<analyses::find_uninitialised_reads>()) {
    // An exchange is a store, whatever it reads.
    if (read.update == "exch")
      continue;
    if (is_one_of(read.update, "and cas") &&
        rely_on(assumptions::atomic_sets_first_value, read.access.span))
      continue;
    analyses::Instance thread = read.access.by;
    thread.block.clear();
    findings.push_back(
        {.message = concat(who(cuda_words, thread), ' ', does(cuda_words, read.access),
                           " before anything has written `", read.access.buffer.name, '`'),
         .primary = {read.access.span, "gets whatever an earlier block left there"},
         .labels = {{read.access.buffer.origin, "shared memory has no initial value"}},
         .help =
             "write each element first, and call `__syncthreads()` before other threads read it",
         .cause = read.access.span,
         .witness = witness_of(Witness::Kind::Unwritten, analysis.kernel, {read.access.span})});
  }
}

} // namespace

extern const Rule definition{
    "cuda-uninitialized-shared",
    Severity::Error,
    "A thread reads uninitialized shared memory.",
    R"(
A `__shared__` array starts with whatever an earlier block left there. That is often 0 in a small
test, and something else in a large run.

A read, a `+=` or an atomic update is reported if it comes before every write to the array.

Not reported:

- an array that is partly written;
- `extern` and `volatile` arrays;
- a read after inline PTX, an asynchronous copy or a call whose body kernlint cannot see, since
  these may write the array;
- a read in a loop that also stores to the array, unless the stored value is computed from that
  read;
- `atomicExch`, `atomicAnd` and `atomicCAS`, which can initialize an element.
)",
    R"code(
__global__ void count(const int* bins, int* totals) {
  __shared__ int counts[64];
  atomicAdd(&counts[bins[threadIdx.x]], 1);
  __syncthreads();
  totals[threadIdx.x] = counts[threadIdx.x];
}

void run(const int* bins, int* totals) { count<<<1, 64>>>(bins, totals); }
)code",
    R"code(
__global__ void count(const int* bins, int* totals) {
  __shared__ int counts[64];
  counts[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&counts[bins[threadIdx.x]], 1);
  __syncthreads();
  totals[threadIdx.x] = counts[threadIdx.x];
}

void run(const int* bins, int* totals) { count<<<1, 64>>>(bins, totals); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_uninitialized_shared
