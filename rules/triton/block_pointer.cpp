#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_block_pointer {
namespace {

using Kind = triton::BlockPointerMisfit::Kind;

Verdict verdict(const triton::BlockPointerMisfit& misfit) {
  const auto finding = [&](std::string message, std::string help) {
    return Finding{
        std::move(message),
        {misfit.span, misfit.kind == Kind::Unused ? "has no effect" : "cannot be compiled"},
        {{misfit.pointer.span, concat("is `", to_string(misfit.pointer), '`')},
         {misfit.value.span, concat("is `", to_string(misfit.value), '`')}},
        std::move(help)};
  };
  const std::string axes = counted(misfit.rank, "axis", "axes");
  switch (misfit.kind) {
  case Kind::Length:
    return finding(concat('`', misfit.name, "` has ", counted(misfit.number, "entry", "entries"),
                          ", but the block has ", axes),
                   "give one entry for each axis");
  case Kind::Order:
    return finding(concat("`order` must name each of the block's ", axes, " once"),
                   "write `(1, 0)` for a row-major matrix");
  case Kind::WideOffset:
    return finding("an offset of a block pointer is 64 bits wide",
                   "convert it with `.to(tl.int32)`, or add it to the base pointer");
  case Kind::Unused:
    return finding("the result of `advance` is not used, so the pointer does not move",
                   "write `p = tl.advance(p, offsets)`");
  case Kind::BoundaryAxis:
    return finding(
        concat("`boundary_check` names axis ", misfit.number, ", but the block has ", axes),
        "count the axes from 0");
  case Kind::BoundaryOnPlain:
    return finding("`boundary_check` needs a block pointer", "use `mask`");
  case Kind::Masked:
    return finding("a block pointer takes no `mask` or `other`",
                   "use `boundary_check` and `padding_option`");
  case Kind::Removed: {
    Finding removed = finding("Triton 3.9 has removed block pointers",
                              "use `tl.make_tensor_descriptor`, or plain pointers with a mask");
    removed.topic = misfit.span.file->path();
    return removed;
  }
  case Kind::Stored: break;
  }
  return finding(concat("a block pointer `", to_string(misfit.pointer), "` cannot store `",
                        to_string(misfit.value), '`'),
                 "it neither converts nor broadcasts: give the block its shape, and write "
                 "`.to(p.dtype.element_ty)`");
}

} // namespace

extern const Rule definition{
    "triton-block-pointer",
    Severity::Error,
    "A block pointer is created or used incorrectly.",
    R"text(
Triton requires that:

- `shape`, `strides`, `offsets`, `block_shape` and `order` each have one entry per axis;
- offsets are 32-bit integers;
- loads and stores use `boundary_check`, not `mask` or `other`;
- a stored value has exactly the block's shape and dtype.

An unused result of `tl.advance` is reported too, since it returns a new pointer and does not move
the old one.

Triton 3.8 converts offsets and stored values automatically. Triton 3.9 removes block pointers, so
for that version each file that creates one gets one finding.

Not reported: 64-bit base pointers, shapes and strides, and a missing `boundary_check`.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (BLOCK,), (0,))
    tl.store(p, tl.zeros([BLOCK], tl.float16), boundary_check=(0,))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (BLOCK,), (0,))
    tl.store(p, tl.zeros([BLOCK], tl.float32), boundary_check=(0,))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_block_pointer
