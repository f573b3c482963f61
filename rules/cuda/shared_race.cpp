#include "rules/common/races.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_shared_race {
namespace {

bool is_own(const analyses::Race& race) {
  return race.first.buffer.scope == ir::Buffer::Scope::Block;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races({.words = cuda_words,
                .for_one_access = "use an atomic, or let one thread do it",
                .for_two_accesses = "put `__syncthreads()` between the two, where all threads pass",
                .takes = is_own},
               analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-shared-race",
    Severity::Error,
    "Two threads of a block touch one shared element with no barrier between, and one writes.",
    R"(
Which comes first is left to chance, so the result may differ from run to run. The search follows a
loop's back edge: a tile that is read at the end of one iteration must not be refilled at the start
of the next without a barrier. The same holds for the storage of CUB's collectives, and for a plain
access that meets an atomic one.

Not reported: lanes that `__syncwarp` or a shuffle orders, or that run in lockstep on an AMD GPU; threads that all
store one value; `volatile` memory, unless a store to it undoes an atomic update; code that a lock,
pipelines, inline PTX or functions out of sight may order.
)",
    R"code(
__global__ void reverse(float* x) {
  __shared__ float tile[64];
  tile[threadIdx.x] = x[threadIdx.x];
  x[threadIdx.x] = tile[63 - threadIdx.x];
}

void run(float* x) { reverse<<<1, 64>>>(x); }
)code",
    R"code(
__global__ void reverse(float* x) {
  __shared__ float tile[64];
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = tile[63 - threadIdx.x];
}

void run(float* x) { reverse<<<1, 64>>>(x); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_shared_race
