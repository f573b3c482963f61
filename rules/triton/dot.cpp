#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_dot {
namespace {

using Kind = triton::DotMisfit::Kind;

Verdict verdict(const triton::DotMisfit& misfit) {
  const std::string left = concat('`', to_string(misfit.left), '`');
  const std::string right = concat('`', to_string(misfit.right), '`');
  const auto finding = [&](std::string message, std::string help) {
    return Finding{std::move(message),
                   {misfit.span, "cannot be compiled"},
                   {{misfit.left.span, "is " + left}, {misfit.right.span, "is " + right}},
                   std::move(help)};
  };
  const auto needs = [&](std::string_view what) {
    return concat("`tl.dot` needs ", what, ", but gets ", left, " and ", right);
  };
  switch (misfit.kind) {
  case Kind::Rank:
    return finding(needs("two matrices, or two batches of them"),
                   "for a vector, multiply and use `tl.sum`");
  case Kind::Inner:
    return finding(needs("equal inner sizes"),
                   "transpose an operand with `tl.trans`, or load it the other way round");
  case Kind::Batch:
    return finding(needs("equal batch sizes"),
                   "stretch the smaller operand with `tl.broadcast_to`");
  case Kind::Mixed:
    return finding(needs("operands of one dtype"),
                   "convert one to the other's, as in `a.to(b.dtype)`");
  case Kind::Unsupported:
    return finding(needs("floats or 8-bit integers"), "convert both with `.to(tl.float32)`");
  case Kind::Small:
    return finding(needs(concat("an inner size of at least ", misfit.least, " on NVIDIA GPUs")),
                   "make the block larger, as with `max(16, size)`, and mask the rest");
  case Kind::Accumulator:
    return finding(concat("`tl.dot` gives ", right, ", but its accumulator is ", left),
                   "make the accumulator with the result's shape and dtype");
  case Kind::Result: break;
  }
  return finding("`tl.dot` cannot give bfloat16",
                 "leave `out_dtype` out, and convert the result with `.to`");
}

} // namespace

extern const Rule definition{
    "triton-dot",
    Severity::Error,
    "The operands of `tl.dot` have unsupported or mismatched shapes or dtypes.",
    R"text(
`tl.dot` fails to compile unless:

- both operands have two axes, or both have three;
- their inner (K) dimensions are equal;
- their dtypes match, and are floats or 8-bit integers;
- `acc` has the shape and the dtype of the result, which cannot be bfloat16;
- on NVIDIA GPUs, the inner dimension is at least 16, or 32 for 8-bit types. Since Triton 3.8, 8 is
  enough for float32.

Not reported: outer (M and N) dimensions under 16, and the dtype of a loaded operand if kernlint
cannot infer it from the host code.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, M: tl.constexpr, N: tl.constexpr):
    rows = tl.arange(0, M)
    x = tl.load(x_ptr + rows[:, None] * N + tl.arange(0, N)[None, :])
    tl.store(y_ptr + rows[:, None] * M + rows[None, :], tl.dot(x, x))

x = torch.ones(16, 32, device="cuda")
kernel[(1,)](x, x.new_empty(16, 16), 16, 32)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, M: tl.constexpr, N: tl.constexpr):
    rows = tl.arange(0, M)
    x = tl.load(x_ptr + rows[:, None] * N + tl.arange(0, N)[None, :])
    tl.store(y_ptr + rows[:, None] * M + rows[None, :], tl.dot(x, tl.trans(x)))

x = torch.ones(16, 32, device="cuda")
kernel[(1,)](x, x.new_empty(16, 16), 16, 32)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_dot
