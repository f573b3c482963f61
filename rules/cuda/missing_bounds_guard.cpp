#include "rules/witness.h"

namespace kernlint::rules {
namespace {

Verdict outside(const analyses::Overrun& overrun) {
  if (overrun.setting.framework != "cuda" ||
      overrun.visit.buffer.scope != ir::Buffer::Scope::Launch || !is_meant(overrun.setting))
    return std::nullopt;
  if (overrun.reached < 0)
    return describe(overrun, "test that the index is not negative before the access, or clamp it");
  return describe(overrun, overrun.follows_grid && !overrun.guard
                               ? "start the kernel with a guard such as `if (i >= n) return;`"
                               : "tighten the guard, or allocate more");
}

Verdict off_by_one(const analyses::Overshoot& overshoot) {
  return overshoot.setting.framework == "cuda" ? Verdict(describe(overshoot)) : std::nullopt;
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, outside, findings);
  judge(facts, off_by_one, findings);
}

} // namespace

extern const Rule cuda_missing_bounds_guard{
    "cuda-missing-bounds-guard",
    Severity::Warning,
    "A thread of the launch goes past the end of a global buffer.",
    R"(
A grid that is rounded up has more threads than the buffer has elements, and each must be kept out.
A guard that is off by one, as `if (i > n) return;` is, is reported even where the buffer's size is
out of sight, if the grid is rounded up from that `n`.

Not reported: buffers whose size is not known or not related to the launch; sizes that are asserted
to be a multiple of the block; accesses under a condition on data.
)",
    R"code(
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = 0;
}

void run(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x, n);
}
)code",
    R"code(
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  x[i] = 0;
}

void run(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x, n);
}
)code",
    check,
};

} // namespace kernlint::rules
