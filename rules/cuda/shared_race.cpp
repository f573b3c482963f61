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
                .for_two_accesses =
                    "put `__syncthreads()` between the two accesses, where every thread reaches it",
                .takes = is_own},
               analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-shared-race",
    Severity::Error,
    "Two threads access the same element of shared memory with no barrier in between, and at least "
    "one writes it.",
    R"(
The order of the two accesses is undefined, so the result may differ from run to run.

Races between loop iterations are found too: a tile that is read at the end of one iteration needs a
barrier before the next iteration refills it. So are races on the temporary storage of CUB's
collectives, and races between a plain access and an atomic one.

An access through a loaded index can race with one through a fixed index. So a lookup table needs a barrier
after it is filled, and a histogram after it is cleared.

Not reported:

- a load whose value only the writing thread uses;
- lanes that `__syncwarp` or a shuffle synchronizes, or that run in lockstep on an AMD GPU;
- threads that all store the same value, also by one `min`, `max`, `&=` or `|=` with the same operand;
- `volatile` memory, unless a store to it overwrites an atomic update;
- accesses that may be ordered by a lock, a pipeline, inline PTX, or a function whose body kernlint
  cannot see.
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
