#include "rules/common/bounds.h"

namespace kernlint::rules::cuda_wrong_rounding {

extern const Rule definition{
    "cuda-wrong-rounding",
    Severity::Warning,
    "The bound of an unrolled loop is rounded, but not to a multiple of the loop's step.",
    R"text(
A loop that takes four elements at a time needs a count that is a multiple of four. `n & ~2` and
`n - n % 2` do not give one, so the last iteration can access elements past the count. `n & ~3` and
`n - n % 4` do.

Not reported: a count that is not rounded at all; a loop that checks the bound for each element.
)text",
    R"code(
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n & ~2;
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  for (int k = whole; k < n; ++k)
    sum += x[k];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
)code",
    R"code(
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n & ~3;
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  for (int k = whole; k < n; ++k)
    sum += x[k];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
)code",
    nullptr,
    report_bad_roundings,
};

} // namespace kernlint::rules::cuda_wrong_rounding
