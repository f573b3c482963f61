#include "rules/common/grid.h"

namespace kernlint::rules::cuda_early_exit {

extern const Rule definition{
    "cuda-early-exit", Severity::Warning, "A test of one element ends a grid-stride loop.",
    R"text(
In a grid-stride loop, each thread takes many elements. A `return` that is meant to skip one of them
skips all that the thread has left. Tests rarely show it, since the loop goes round only once until
the data outgrows the grid.

Not reported: a `break`; a test of the index alone, or of what an atomic gives; a search, which
stores something before it leaves; a launch whose grid has a thread for each element.
)text",
    R"code(
__global__ void look_up(const int* keys, const float* table, float* out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (keys[i] < 0)
      return;
    out[i] = table[keys[i]];
  }
}
)code",
    R"code(
__global__ void look_up(const int* keys, const float* table, float* out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (keys[i] < 0)
      continue;
    out[i] = table[keys[i]];
  }
}
)code",           nullptr,           report_abandoned_loops,
};

} // namespace kernlint::rules::cuda_early_exit
