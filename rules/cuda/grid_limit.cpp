#include "rules/common/grid.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_grid_limit {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_long_axis(cuda_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-grid-limit", Severity::Note, "The `y` or `z` extent of a grid can pass 65,535 blocks.",
    R"text(
CUDA allows 2^31 - 1 blocks along `x`, but only 65,535 along `y` and `z`. Reported: such an extent that
is a size which the kernel gets or which the host reads from an object, as in `t.shape[1]`, or a product
of such sizes, unless a test or a `min` limits it. A size that is divided by the block's is not reported.
)text",
    R"code(
__global__ void clear(float* x, long rows, long columns) {
  const long row = blockIdx.y, column = blockIdx.x * 256L + threadIdx.x;
  if (row < rows && column < columns)
    x[row * columns + column] = 0;
}

void run(float* x, long rows, long columns) {
  clear<<<dim3((columns + 255) / 256, rows), 256>>>(x, rows, columns);
}
)code",
    R"code(
__global__ void clear(float* x, long rows, long columns) {
  const long row = blockIdx.x, column = blockIdx.y * 256L + threadIdx.x;
  if (row < rows && column < columns)
    x[row * columns + column] = 0;
}

void run(float* x, long rows, long columns) {
  clear<<<dim3(rows, (columns + 255) / 256), 256>>>(x, rows, columns);
}
)code",           nullptr,        check_kernel,
    hazards,
};

} // namespace kernlint::rules::cuda_grid_limit
