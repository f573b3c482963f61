#include "analyzer/analyses/precision/precision.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_narrow_sum {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::NarrowSum& sum : analysis.results<analyses::find_narrow_sums>())
    findings.push_back(
        {"with 16-bit data this sum is taken in 16 bits, though its total is a float32",
         {sum.sum, "rounds each partial sum"},
         {{sum.addition, "widens it too late"}},
         "convert the tile first, as in `tl.sum(x.to(tl.float32))`"});
}

} // namespace

extern const Rule definition{
    "triton-narrow-sum",
    Severity::Note,
    "A tile is summed in 16 bits before it is added to a float32.",
    R"text(
`tl.sum` of a float16 tile rounds each partial sum to about three decimal digits, and overflows
above 65,504. Adding the result to a float32 total shows that more precision was intended, but by
then it is already lost.

The sum is reported if the tile has a 16-bit dtype, or is converted to a dtype that the caller
chooses.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, BLOCK: tl.constexpr):
    total = tl.zeros((), tl.float32)
    for start in range(0, 4096, BLOCK):
        total += tl.sum(tl.load(x_ptr + start + tl.arange(0, BLOCK)))
    tl.store(y_ptr, total)

x = torch.ones(4096, dtype=torch.float16, device="cuda")
kernel[(1,)](x, torch.empty(1, device="cuda"), BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, BLOCK: tl.constexpr):
    total = tl.zeros((), tl.float32)
    for start in range(0, 4096, BLOCK):
        total += tl.sum(tl.load(x_ptr + start + tl.arange(0, BLOCK)).to(tl.float32))
    tl.store(y_ptr, total)

x = torch.ones(4096, dtype=torch.float16, device="cuda")
kernel[(1,)](x, torch.empty(1, device="cuda"), BLOCK=1024)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_narrow_sum
