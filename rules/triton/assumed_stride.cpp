#include "analyzer/analyses/strides/strides.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_assumed_stride {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::UnitStride& found : analysis.results<analyses::find_unit_strides>()) {
    if (!found.has_other_strides)
      continue;
    Finding& finding = findings.emplace_back(
        Finding{.message = concat("this steps through `", found.buffer,
                                  "` with a stride of 1, although it may not be contiguous"),
                .primary = {found.access, "is wrong for a transposed view"},
                .help = "pass the last stride too, assert that it is 1, or call `contiguous()`",
                .topic = topic_of(analysis.kernel)});
    label_launch(analysis.kernel, finding);
  }
}

} // namespace

extern const Rule definition{
    "triton-assumed-stride",
    Severity::Note,
    "A kernel gets some strides of a tensor as arguments, but assumes that another one is 1.",
    R"text(
The host code passes the tensor's row stride, which suggests that it accepts non-contiguous tensors.
But the kernel steps through each row with a stride of 1, and the host code neither calls
`contiguous()` nor checks the last stride. For a transposed or expanded tensor, the kernel accesses
the wrong elements.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + tl.program_id(0).to(tl.int64) * stride + i, 0.0, mask=i < n)

def clear(x):
    rows, n = x.shape
    kernel[(rows,)](x, x.stride(0), n, BLOCK=triton.next_power_of_2(n))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + tl.program_id(0).to(tl.int64) * stride + i, 0.0, mask=i < n)

def clear(x):
    rows, n = x.shape
    assert x.stride(1) == 1
    kernel[(rows,)](x, x.stride(0), n, BLOCK=triton.next_power_of_2(n))
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_assumed_stride
