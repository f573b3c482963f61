#include "analyzer/analyses/kernel_analysis.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_grid_limit {
namespace {

constexpr std::int64_t most_programs = 65'535;

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const ir::Kernel& kernel = analysis.kernel;
  if (!kernel.launch || !kernel.launch->grid || kernel.is_doubtful)
    return;
  for (std::size_t axis = 1; axis < kernel.launch->grid->size(); ++axis) {
    const Size count = (*kernel.launch->grid)[axis];
    const auto is_limited = [&](Size assumed) {
      return less_equal(assumed + count, most_programs) == Truth::Yes;
    };
    const bool is_product = std::ranges::any_of(
        count.terms(), [](const Summand& term) { return term.first.size() > 1; });
    if ((!is_product && count.constant().value_or(0) <= most_programs) ||
        std::ranges::any_of(kernel.assumptions, is_limited))
      continue;
    return findings.push_back({concat("axis ", axis, " of this grid is `", to_string(count),
                                      "`, but NVIDIA's GPUs allow at most 65,535 programs on it"),
                               {kernel.launch->span, "fails for more"},
                               {{kernel.tiles->grid, "the grid"}},
                               "put the largest extent on axis 0, which allows 2^31 - 1"});
  }
}

} // namespace

extern const Rule definition{
    "triton-grid-limit",
    Severity::Note,
    "The second or third axis of a grid can pass 65,535 programs.",
    R"text(
CUDA refuses such a launch with "invalid argument". Reported: an extent above that limit, and one
that is a product of sizes, such as batch times heads, unless an assertion limits it.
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
    kernel[(batch * heads, width)](x, width)
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_grid_limit
