#include "analyzer/analyses/padding/products.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_undefined_padding {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& padding : analysis.results<analyses::find_undefined_paddings>())
    findings.push_back(
        {"the lanes that this mask turns off have no defined value, and go into `tl.dot`",
         {padding.load, "has no `other`"},
         {{padding.product, "multiplies them"}},
         "load with `other=0.0`"});
}

} // namespace

extern const Rule definition{
    "triton-undefined-padding",
    Severity::Note,
    "The result of a masked load with no `other` is passed to `tl.dot`.",
    R"text(
Triton leaves the value of masked-off elements undefined if `other` is missing. NVIDIA's back end
gives 0, which is harmless in a product. Other back ends give whatever a register held, which can
corrupt the result.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, k, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i[:, None] * k + i[None, :], mask=i[None, :] < k)
    tl.store(y_ptr + i[:, None] * BLOCK + i[None, :], tl.dot(x, tl.trans(x)))

x = torch.ones(32, 20, device="cuda")
kernel[(1,)](x, x.new_empty(32, 32), 20, BLOCK=32)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, k, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i[:, None] * k + i[None, :], mask=i[None, :] < k, other=0.0)
    tl.store(y_ptr + i[:, None] * BLOCK + i[None, :], tl.dot(x, tl.trans(x)))

x = torch.ones(32, 20, device="cuda")
kernel[(1,)](x, x.new_empty(32, 32), 20, BLOCK=32)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_undefined_padding
