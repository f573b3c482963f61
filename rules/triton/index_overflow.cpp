#include "rules/common/overflow.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_index_overflow {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overflows(triton_words, "convert the id with `.to(tl.int64)` before multiplying", analysis,
                   findings);
}

} // namespace

extern const Rule definition{
    "triton-index-overflow",
    Severity::Warning,
    "An offset overflows 32 bits, at the sizes that the program gives.",
    R"text(
Ids, lanes and small integer arguments are int32, and so are their products. An offset past 2^31
wraps around, and the access lands before the tensor.

Not reported: sizes that are not known; offsets that are widened before they are multiplied.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0)
    tl.store(x_ptr + row * stride, 0)

x = torch.empty(20000, 131072, dtype=torch.int8, device="cuda")
kernel[(20000,)](x, x.stride(0))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * stride, 0)

x = torch.empty(20000, 131072, dtype=torch.int8, device="cuda")
kernel[(20000,)](x, x.stride(0))
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_index_overflow
