#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_other_without_mask {
namespace {

Verdict verdict(const triton::LoneOther& load) {
  return Finding{"this load has `other`, but no `mask`",
                 {load.span, "cannot be compiled"},
                 {},
                 "add the mask, or remove `other`"};
}

} // namespace

extern const Rule definition{
    "triton-other-without-mask",
    Severity::Error,
    "A load has `other`, but no `mask`.",
    R"text(
`other` is the value that a load returns for masked-off elements. Triton rejects it if `mask` is
missing or is `None`.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    x = tl.load(x_ptr + tl.arange(0, BLOCK), other=0.0)
    tl.store(x_ptr, tl.sum(x))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, BLOCK=512)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    x = tl.load(x_ptr + tl.arange(0, BLOCK))
    tl.store(x_ptr, tl.sum(x))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, BLOCK=512)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_other_without_mask
