#include "analyzer/analyses/precision/precision.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_softplus_overflow {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const Span span : analysis.results<analyses::find_unguarded_softplus>())
    findings.push_back(
        {"`log(1 + exp(x))` gives infinity once `x` passes 88, where it should give `x`",
         {span, "`exp` overflows float32"},
         {},
         "write `tl.maximum(x, 0) + tl.log(1 + tl.exp(-tl.abs(x)))`"});
}

} // namespace

extern const Rule definition{
    "triton-softplus-overflow",
    Severity::Note,
    "`log(1 + exp(x))` overflows for large `x`.",
    R"text(
Softplus should be close to `x` for large `x`. But `exp(x)` overflows float32 once `x` exceeds about
88, and the result is then infinity.

Not reported: an exponent that is `-abs(x)`, is the result of a minimum, or is clamped; a result
that `tl.where` or a branch may replace.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr):
    x = tl.load(x_ptr + tl.program_id(0))
    tl.store(x_ptr + tl.program_id(0), tl.log(1 + tl.exp(x)))

x = torch.ones(1000, device="cuda")
kernel[(1000,)](x)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr):
    x = tl.load(x_ptr + tl.program_id(0))
    tl.store(x_ptr + tl.program_id(0), tl.maximum(x, 0) + tl.log(1 + tl.exp(-tl.abs(x))))

x = torch.ones(1000, device="cuda")
kernel[(1000,)](x)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_softplus_overflow
