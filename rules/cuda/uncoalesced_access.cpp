#include "rules/common/performance.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_uncoalesced_access {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_uncoalesced(cuda_words, analysis, "threadIdx.x", findings);
}

} // namespace

extern const Rule definition{
    .name = "cuda-uncoalesced-access",
    .severity = Severity::Note,
    .summary = "The threads of a warp access global memory far apart from each other.",
    .explanation = R"(
A GPU fetches global memory in sectors of 32 bytes. If the 32 threads of a warp read 32 neighbouring
`float`s, that takes 4 sectors. If each reads from a row of its own, it takes 32, and most of what
is fetched is not used. kernlint runs one warp, and reports the worst access of each array if it
takes at least 16 sectors, and four times as many as it needs. Whether that matters depends on how
often the access runs.

Not reported: an index that depends on data, and HIP. A member of a struct counts as the whole
struct.
)",
    .bad = R"code(
__global__ void row_sums(const float* a, float* sums) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 1024; ++k) sum += a[row * 1024 + k];
  sums[row] = sum;
}
)code",
    .good = R"code(
// `a` is stored transposed.
__global__ void row_sums(const float* a, float* sums, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 1024; ++k) sum += a[k * rows + row];
  sums[row] = sum;
}
)code",
    .check_kernel = check_kernel,
    .group = performance,
};

} // namespace kernlint::rules::cuda_uncoalesced_access
