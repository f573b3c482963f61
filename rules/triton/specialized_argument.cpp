#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_specialized_argument {
namespace {

Verdict verdict(const triton::SpecializedMethod& use) {
  return Finding{
      concat('`', use.parameter,
             "` is 1 in this launch, so Triton makes it a constexpr, which has no such method"),
      {use.span, "cannot be compiled"},
      {{use.argument, "is 1"}},
      concat("write `tl.cast(", use.parameter, ", dtype)`, or name it in `do_not_specialize`")};
}

} // namespace

extern const Rule definition{
    "triton-specialized-argument",
    Severity::Error,
    "A kernel calls `.to` on an integer argument that is 1.",
    R"text(
If an integer argument equals 1, Triton specializes the kernel and turns the argument into a
constexpr, which has no `.to` method. The kernel then fails to compile. A common case is the stride
of a contiguous axis.

Not reported: arguments that are not known to be 1; parameters in `do_not_specialize`, or with an
annotation.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    tl.store(x_ptr + tl.program_id(0) * stride.to(tl.int64), 0.0)

x = torch.ones(1000, device="cuda")
kernel[(1000,)](x, x.stride(0))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    tl.store(x_ptr + tl.program_id(0) * tl.cast(stride, tl.int64), 0.0)

x = torch.ones(1000, device="cuda")
kernel[(1000,)](x, x.stride(0))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_specialized_argument
