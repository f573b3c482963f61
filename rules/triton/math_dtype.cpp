#include "analyzer/analyses/precision/precision.h"
#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_math_dtype {
namespace {

Verdict verdict(const triton::MathOperand& call) {
  const std::string type = concat('`', to_string(call.operand), '`');
  return Finding{concat("`tl.", call.function, "` takes float32 or float64, but gets ", type),
                 {call.span, "cannot be compiled"},
                 {{call.operand.span, "is " + type}},
                 "convert it first, with `.to(tl.float32)`"};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& found : analysis.results<analyses::find_unwidened_loads>())
    findings.push_back({.message = concat("`tl.", found.function,
                                          "` takes no 16-bit floats, but gets data that may be "
                                          "16-bit, since the kernel widens it elsewhere"),
                        .primary = {found.call, "cannot be compiled for float16 or bfloat16"},
                        .labels = {{found.load, "keeps the tensor's dtype"},
                                   {found.widening, "the same tensor is widened here"}},
                        .help = "convert it first, with `.to(tl.float32)`",
                        .severity = Severity::Warning});
}

} // namespace

extern const Rule definition{
    "triton-math-dtype",
    Severity::Error,
    "A function such as `tl.exp` gets a 16-bit float or an integer.",
    R"text(
`tl.exp`, `tl.log`, `tl.sqrt`, `tl.sigmoid` and similar functions accept only float32 and float64.
Other dtypes fail to compile.

If kernlint cannot infer a tensor's dtype from the host code, it reports a warning when the kernel
converts another load from the same tensor to float32, since that suggests 16-bit data. Otherwise an
unknown dtype is not reported.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, tl.exp(x), mask=i < n)

x = torch.ones(1000, dtype=torch.float16, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, tl.exp(x.to(tl.float32)), mask=i < n)

x = torch.ones(1000, dtype=torch.float16, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check_each<verdict>,
    check_kernel,
};

} // namespace kernlint::rules::triton_math_dtype
