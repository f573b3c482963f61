#include "rules/common/barriers.h"
#include "rules/cuda/vocabulary.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::rules::cuda_warp_mask {
namespace {

Verdict verdict(const analyses::MaskMismatch& mismatch) {
  if (!is_meant(mismatch.sizing))
    return std::nullopt;
  const std::string mask = concat("the mask `0x", llvm::utohexstr(mismatch.mask, true), '`');
  return Finding{
      .message = concat(
          with(cuda_words, mismatch.sizing), mask,
          mismatch.barrier ? concat(" names lane ", mismatch.lane,
                                    ", which waits at a barrier and never makes this call")
                           : concat(" leaves out lane ", mismatch.lane, ", which makes this call")),
      .primary = {mismatch.call, concat(who(cuda_words, mismatch.caller), " calls it")},
      .labels = {{mismatch.barrier, concat("lane ", mismatch.lane, " waits here")}},
      .help = "let the whole warp make the call, or take the mask from `__ballot_sync` before the "
              "branch",
      .witness = witness_of(Witness::Kind::Barrier, mismatch.sizing, {mismatch.call})};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::MaskMismatch& fault : analysis.results<analyses::find_mask_mismatches>()) {
    if (Verdict finding = verdict(fault))
      findings.push_back(std::move(*finding));
  }
}

} // namespace

extern const Rule definition{
    "cuda-warp-mask",
    Severity::Error,
    "A warp primitive's mask does not match the lanes that call it.",
    R"(
For a call such as `__shfl_sync(mask, ...)`, every lane in the mask must either make the call or
exit, and every lane that makes the call must be in the mask. Otherwise the behaviour is undefined.

Reported: a calling lane that is not in the mask, and a lane in the mask that skips the call and
waits at a barrier such as `__syncthreads()`.

Not reported: masks from `__ballot_sync` or `__activemask`, and lanes in the mask that skip the call
and then exit.
)",
    R"code(
__global__ void spread(float* x) {
  float v = x[threadIdx.x];
  if (threadIdx.x < 16)
    v = __shfl_sync(0xffffffff, v, 0);
  __syncthreads();
  x[threadIdx.x] = v;
}

void run(float* x) { spread<<<1, 32>>>(x); }
)code",
    R"code(
__global__ void spread(float* x) {
  float v = x[threadIdx.x];
  if (threadIdx.x < 16)
    v = __shfl_sync(0xffff, v, 0);
  __syncthreads();
  x[threadIdx.x] = v;
}

void run(float* x) { spread<<<1, 32>>>(x); }
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::cuda_warp_mask
