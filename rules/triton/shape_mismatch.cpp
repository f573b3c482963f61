#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_shape_mismatch {
namespace {

using Kind = triton::ShapeMisfit::Kind;

Verdict verdict(const triton::ShapeMisfit& misfit) {
  const auto shape_of = [](const triton::Type& type) {
    return to_string(type.shape.value_or(Shape()));
  };
  const std::string left = shape_of(misfit.left);
  const std::string right = shape_of(misfit.right);
  const auto finding = [&](std::string message, std::string help) {
    return Finding{
        std::move(message),
        {misfit.span, "cannot be compiled"},
        {{misfit.left.span, "has shape " + left}, {misfit.right.span, "has shape " + right}},
        std::move(help)};
  };
  switch (misfit.kind) {
  case Kind::Broadcast:
    return finding(
        concat("blocks of shapes ", left, " and ", right, " do not broadcast"),
        "shapes align from the right: put each on its own axis with `[:, None]` or `[None, :]`");
  case Kind::Widens:
    return finding(
        concat("a store to pointers of shape ", left, " cannot take a block of shape ", right),
        "give the pointers an offset along each axis, or reduce the block");
  case Kind::ScalarPointer:
    return finding(concat("a scalar pointer cannot be used with a block of shape ", right),
                   "add `tl.arange` offsets to the pointer, or reduce the block to a scalar");
  case Kind::Axis:
    return finding(concat("a block of shape ", left, " has no axis ", misfit.axis),
                   "count the axes of the block, and not those of the tensor");
  case Kind::Transpose:
    return finding(concat("`trans` needs two axes, but this block has shape ", left),
                   "make a row with `[None, :]`, or a column with `[:, None]`");
  case Kind::Reshape: break;
  }
  return finding(concat("a block of shape ", left, " cannot be reshaped to ", right),
                 "keep the number of elements");
}

} // namespace

extern const Rule definition{
    "triton-shape-mismatch",
    Severity::Error,
    "Blocks have incompatible shapes.",
    R"text(
Triton broadcasts as NumPy does, aligning shapes from the right. This applies to operators, to
`tl.where`, and to the pointers, mask and values of a load or a store. But a store does not
broadcast its pointers to a larger shape, and a scalar pointer cannot be used with a block of values
or masks.

Also reported: an axis out of range, `trans` of a block with fewer than two axes, and a `reshape`
that changes the number of elements.

Not reported: two sizes such as `BM` and `BN`, unless a config or a caller gives them different
values; a load whose block of pointers is broadcast to the shape of its mask.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, M: tl.constexpr, N: tl.constexpr):
    at = tl.arange(0, M)[:, None] * N + tl.arange(0, N)[None, :]
    x = tl.load(x_ptr + at)
    tl.store(x_ptr + at, x / tl.sum(x, axis=1))

x = torch.ones(16, 32, device="cuda")
kernel[(1,)](x, 16, 32)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, M: tl.constexpr, N: tl.constexpr):
    at = tl.arange(0, M)[:, None] * N + tl.arange(0, N)[None, :]
    x = tl.load(x_ptr + at)
    tl.store(x_ptr + at, x / tl.sum(x, axis=1)[:, None])

x = torch.ones(16, 32, device="cuda")
kernel[(1,)](x, 16, 32)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_shape_mismatch
