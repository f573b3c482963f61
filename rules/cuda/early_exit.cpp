#include "rules/common/grid.h"

namespace kernlint::rules::cuda_early_exit {

extern const Rule definition{
    "cuda-early-exit",
    Severity::Warning,
    "A `return` that is meant to skip one element ends the whole grid-stride loop.",
    R"text(
In a grid-stride loop, each thread handles many elements. A `return` that is meant to skip one of
them also skips all the thread's remaining elements. Tests rarely show this, since the loop runs
only once per thread until there are more elements than threads.

Not reported:

- a `break`;
- a condition that depends only on the index, or on the result of an atomic;
- a search loop, which stores something before it returns;
- a launch whose grid has a thread for each element.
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
)code",
    nullptr,
    report_abandoned_loops,
};

} // namespace kernlint::rules::cuda_early_exit
