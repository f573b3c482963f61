#include "rules/common/performance.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_bank_conflict {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_bank_conflicts(cuda_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    .name = "cuda-bank-conflict",
    .severity = Severity::Note,
    .summary = "The threads of a warp use different words of one bank of shared memory.",
    .explanation = R"(
Shared memory has 32 banks, and each 4-byte word lies in the next bank. If the threads of a warp use
different words of one bank, they are served one after the other. That happens when they read down a
column of a tile that is 32 words wide. kernlint runs one warp, and reports the worst access of each
array. If longer rows would free all its accesses of conflicts, the help gives the length.

Not reported: an index that depends on data, or on a size that is not known; a block of several
dimensions whose size is not known; atomics; HIP.
)",
    .bad = R"code(
__global__ void transpose(const float* in, float* out) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

void run(const float* in, float* out) { transpose<<<1, dim3(32, 32)>>>(in, out); }
)code",
    .good = R"code(
__global__ void transpose(const float* in, float* out) {
  __shared__ float tile[32][33];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

void run(const float* in, float* out) { transpose<<<1, dim3(32, 32)>>>(in, out); }
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::cuda_bank_conflict
