#include "rules/common/grid.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_grid_limit {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_long_axis(triton_words, analysis, findings);
}

} // namespace

extern const Rule definition{
    "triton-grid-limit",
    Severity::Note,
    "The second or third axis of a grid can exceed the limit of 65,535 programs.",
    R"text(
CUDA rejects such a launch with "invalid argument". Only the first axis allows more programs.

An extent is reported if it is a constant above the limit. It is also reported if it is a size or a
product of sizes, such as `batch * heads`, and no assertion limits it.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, width):
    column, row = tl.program_id(0), tl.program_id(1).to(tl.int64)
    tl.store(x_ptr + row * width + column, 0.0)

def clear(x):
    batch, heads, width = x.shape
    kernel[(width, batch * heads)](x, width)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, width):
    column, row = tl.program_id(1), tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * width + column, 0.0)

def clear(x):
    batch, heads, width = x.shape
    assert width <= 4096
    kernel[(batch * heads, width)](x, width)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_grid_limit
