#include "analyzer/analyses/masks/missing_guards.h"
#include "rules/common/bounds.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_missing_bounds_guard {
namespace {

Verdict outside(const analyses::Overrun& overrun) {
  if (overrun.access.buffer.scope != ir::Buffer::Scope::Launch || !is_meant(overrun.sizing))
    return std::nullopt;
  if (overrun.reached < 0)
    return describe(cuda_words, overrun,
                    "test that the index is not negative before the access, or clamp it");
  return describe(cuda_words, overrun,
                  overrun.follows_grid && !overrun.guard
                      ? "start the kernel with a guard such as `if (i >= n) return;`"
                      : "tighten the guard, or allocate more");
}

void report_unguarded_store(analyses::KernelAnalysis& analysis, Findings& findings) {
  if (const auto& store = analysis.results<analyses::find_unguarded_store>()) {
    findings.push_back(
        {.message = concat("the grid is rounded up along `", "xyz"[store->axis],
                           "`, and nothing keeps the extra threads from this store to `",
                           store->buffer, '`'),
         .primary = {store->access, "goes past the end in the last block"},
         .help = concat("compare the index with `", store->buffer, ".size(...)` first, and return"),
         .witness = witness_of(Witness::Kind::Overrun, analysis.kernel, {store->access})});
    label_launch(analysis.kernel, findings.back());
  }
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const std::size_t earlier = findings.size();
  report_overruns(outside, analysis, findings);
  report_overshoots(cuda_words, analysis, findings);
  if (findings.size() == earlier)
    report_missing_guard(analysis, findings);
  if (findings.size() == earlier)
    report_unguarded_store(analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-missing-bounds-guard",
    Severity::Warning,
    "A thread accesses a buffer in global memory past its end.",
    R"(
A grid that is rounded up has more threads than the buffer has elements, so the kernel needs a guard
such as `if (i >= n) return;`. Without it, the extra threads access memory past the end.

Also reported:

- an off-by-one guard such as `if (i > n) return;`, if the grid is rounded up from that `n`, even
  when the buffer's size is unknown;
- an access that comes before the guard which protects another access to the same element;
- an unguarded store through a tensor's accessor.

Not reported:

- buffers whose size is unknown, or unrelated to the size of the launch;
- sizes that are asserted to be a multiple of the block size;
- accesses under a condition that depends on run-time data.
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
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_missing_bounds_guard
