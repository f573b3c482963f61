#include "rules/common/grid.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_grid_limit {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_long_axis(cuda_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-grid-limit",
    Severity::Note,
    "The `y` or `z` extent of a grid can exceed the limit of 65,535 blocks.",
    R"text(
CUDA allows 2^31 - 1 blocks along `x`, but only 65,535 along `y` and `z`. A launch with more fails.

A `y` or `z` extent is reported if it is a constant above the limit, a data size, or a product of
data sizes, such as `rows` or `batch * heads`. A data size is one that is passed to the kernel, or
that the host reads from an object, as in `t.shape[1]`.

Not reported: an extent that a check or a `min` limits, and a size that is divided by the block
size.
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
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::cuda_grid_limit
