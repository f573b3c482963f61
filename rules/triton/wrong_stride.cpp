#include "analyzer/analyses/strides/strides.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_wrong_stride {
namespace {

using analyses::WrongStride;

Finding describe_swap(const WrongStride& wrong, const ir::Kernel& kernel) {
  const std::string extent = concat('`', to_string(wrong.extent), '`');
  const std::string end = concat('`', to_string(wrong.other_extent), '`');
  if (wrong.buffer == wrong.other_buffer || !kernel.launch)
    return {concat("two strides of `", wrong.buffer, "` are swapped: an index that runs to ", end,
                   " has the stride of the axis of ", extent, " elements"),
            {wrong.access, "steps along the wrong axis"},
            {},
            "pass the strides in the order of the kernel's parameters"};
  return {concat("the sizes ", extent, " and ", end, " are swapped: the kernel runs to ", end,
                 " along an axis of `", wrong.buffer, "` that has ", extent, " elements"),
          {kernel.launch->span, "passes them"},
          {{wrong.access, "runs to " + end}, {wrong.other, "runs to " + extent}},
          "pass the sizes in the order of the kernel's parameters"};
}

Finding describe(const WrongStride& wrong, const ir::Kernel& kernel) {
  switch (wrong.kind) {
  case WrongStride::Kind::ScalesOnlyLanes:
    return {concat("the stride of `", wrong.buffer,
                   "` multiplies the `tl.arange` offsets, but not the start of the tile"),
            {wrong.access, "is right only if that stride is 1"},
            {{wrong.other, "the start and the lanes are one index here"}},
            "multiply the whole index, as in `(start + lanes) * stride`"};
  case WrongStride::Kind::OfOtherTensor:
    return {concat('`', wrong.buffer, "` is contiguous, but is indexed with a stride of `",
                   wrong.other_buffer, "`, which need not be"),
            {wrong.access, concat("is right only if `", wrong.other_buffer, "` is contiguous too")},
            {},
            concat("pass the strides of `", wrong.buffer, "` too, and use those")};
  case WrongStride::Kind::DenseGradient:
    return {concat('`', wrong.buffer,
                   "` is read as if its last stride were 1, but autograd passes gradients with any "
                   "strides"),
            {wrong.access, "after `y.sum().backward()` that stride is 0"},
            {},
            "call `.contiguous()` on the gradient in `backward`"};
  case WrongStride::Kind::Swapped: break;
  }
  return describe_swap(wrong, kernel);
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const WrongStride& wrong : analysis.results<analyses::find_wrong_strides>()) {
    Finding& finding = findings.emplace_back(describe(wrong, analysis.kernel));
    if (!analysis.kernel.launch || finding.primary.span != analysis.kernel.launch->span)
      label_launch(analysis.kernel, finding);
    finding.cause = wrong.access;
    prefer_launches(analysis.kernel, finding);
  }
}

} // namespace

extern const Rule definition{
    "triton-wrong-stride",
    Severity::Warning,
    "An address is computed with the wrong stride for its index or its tensor.",
    R"text(
A kernel that takes strides is meant to handle non-contiguous tensors. A wrong stride often still
gives the right result for contiguous or square tensors, so tests seldom catch it.

Reported:

- `start + i * stride` instead of `(start + i) * stride`, if the mask shows that `start + i` is the
  index;
- a contiguous tensor that is indexed with another tensor's stride, if the host checks only one
  stride of that other tensor, which may therefore be non-contiguous;
- two strides, or two sizes, that a launch passes in swapped order;
- a gradient that `backward` passes to a kernel which assumes a last stride of 1, since autograd may
  pass gradients with any strides.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, stride, n, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + start + i * stride, mask=start + i < n)
    tl.store(y_ptr + start + i, x, mask=start + i < n)

def pack(x):
    y = x.new_empty(len(x))
    kernel[(triton.cdiv(len(x), 128),)](x, y, x.stride(0), len(x), BLOCK=128)
    return y
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, stride, n, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + (start + i) * stride, mask=start + i < n)
    tl.store(y_ptr + start + i, x, mask=start + i < n)

def pack(x):
    y = x.new_empty(len(x))
    kernel[(triton.cdiv(len(x), 128),)](x, y, x.stride(0), len(x), BLOCK=128)
    return y
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_wrong_stride
