#include "rules/common/bounds.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_shared_out_of_bounds {
namespace {

Verdict verdict(const analyses::Overrun& overrun) {
  const ir::Buffer& buffer = overrun.access.buffer;
  if (buffer.scope != ir::Buffer::Scope::Block || buffer.is_dynamic ||
      overrun.sizing.needs_remainder)
    return std::nullopt;
  Finding finding = describe(
      cuda_words, overrun,
      overrun.load ? "give the array an element for each value of the index, or guard the access"
                   : "size the array for the block, or guard the access");
  finding.cause = overrun.access.span;
  return finding;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(verdict, analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-shared-out-of-bounds",
    Severity::Error,
    "An index is out of bounds for a `__shared__` array of fixed size.",
    R"(
The access hits another shared variable, or faults. The compiler does not warn, even if the index is
a constant.

The severity is lower if the overrun depends on run-time data:

- It is a warning if the access is under a condition on data, or if a histogram has fewer bins than
  a masked index such as `x[i] & 255` can reach.
- It is a note if a histogram is indexed by a loaded byte and has fewer than 256 bins, since the
  data may use only some byte values.

Not reported: indices that depend on an unknown block size, on an argument whose value is unknown,
or on other loaded data.
)",
    R"code(
__global__ void stage(float* x) {
  __shared__ float tile[128];
  tile[threadIdx.x] = x[threadIdx.x];
}

void run(float* x) { stage<<<1, 256>>>(x); }
)code",
    R"code(
__global__ void stage(float* x) {
  __shared__ float tile[256];
  tile[threadIdx.x] = x[threadIdx.x];
}

void run(float* x) { stage<<<1, 256>>>(x); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_shared_out_of_bounds
