#include "rules/common/bounds.h"
#include "rules/cuda/vocabulary.h"

namespace kernlint::rules::cuda_dynamic_shared_size {
namespace {

Verdict verdict(const analyses::Overrun& overrun) {
  const analyses::Sizing& sizing = overrun.sizing;
  const ir::Buffer& buffer = overrun.access.buffer;
  if (!buffer.is_dynamic || !sizing.launch || sizing.needs_remainder)
    return std::nullopt;
  if (overrun.reached < 0)
    return describe(cuda_words, overrun, "guard the access");
  const std::string given = overrun.extent == 0 && buffer.shape->front() == 0
                                ? "no shared memory"
                                : concat("shared memory for ", counted(overrun.extent, "element"));
  return Finding{.message = concat("this launch gives `", sizing.kernel, "` ", given, ", but ",
                                   with(cuda_words, sizing), who(cuda_words, overrun.access.by),
                                   ' ', does(cuda_words, overrun.access)),
                 .primary = {sizing.launch, "the third operand is the size in bytes"},
                 .labels = {{buffer.origin, "the launch gives this its size"},
                            {overrun.access.span, "past the end"}},
                 .help =
                     concat("pass the number of elements times ",
                            buffer.element_bytes > 0 ? concat(buffer.element_bytes) : "their size",
                            " after the grid and the block"),
                 .cause = overrun.access.span};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(verdict, analysis, findings);
}

} // namespace

extern const Rule definition{
    "cuda-dynamic-shared-size",
    Severity::Error,
    "A launch gives less shared memory than its kernel uses.",
    R"(
The third operand of `<<<>>>` is the size of the `extern __shared__` memory, in bytes. It is 0 if it
is left out. If it is too small, the kernel accesses shared memory out of bounds.

Not reported: a size that kernlint cannot determine, and an `extern __shared__` array that this
launch never uses.
)",
    R"code(
__global__ void stage(float* x) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = x[threadIdx.x];
}

void run(float* x) { stage<<<1, 256>>>(x); }
)code",
    R"code(
__global__ void stage(float* x) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = x[threadIdx.x];
}

void run(float* x) { stage<<<1, 256, 256 * sizeof(float)>>>(x); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_dynamic_shared_size
