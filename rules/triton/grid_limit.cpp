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
    "The second or third axis of a grid can pass 65,535 programs.",
    R"text(
CUDA refuses such a launch with "invalid argument". Reported: an extent above that limit, and one
that is a size or a product of sizes, such as batch times heads, unless an assertion limits it.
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
