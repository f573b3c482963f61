#include "rules/common/overflow.h"

namespace kernlint::rules::cuda_narrow_offset {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  if (const analyses::NarrowOffset* offset = first_narrow_offset(analysis))
    findings.push_back(
        describe(*offset, analysis.kernel, "convert one operand to `size_t` before multiplying"));
}

} // namespace

extern const Rule definition{
    "cuda-narrow-offset",
    Severity::Note,
    "An offset is computed in 32 bits, so it overflows for a large buffer.",
    R"text(
A block index times an `int` stride overflows at 2^31 elements, or at 2^32 if both are unsigned. The
access then goes to the wrong address. Each kernel is reported once.

If the sizes are known and do overflow, `cuda-index-overflow` reports it instead.
)text",
    R"code(
__global__ void clear(float* x, int stride) {
  const int row = blockIdx.x;
  x[row * stride + threadIdx.x] = 0;
}
)code",
    R"code(
__global__ void clear(float* x, int stride) {
  const size_t row = blockIdx.x;
  x[row * stride + threadIdx.x] = 0;
}
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::cuda_narrow_offset
