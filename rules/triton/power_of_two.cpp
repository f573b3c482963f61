#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_power_of_two {
namespace {

Verdict verdict(const triton::BlockSize& block) {
  const std::string size = to_string(block.size);
  return Finding{
      .message = block.is_total
                     ? concat("this block has ", size, " elements, but Triton allows 1048576")
                     : concat("the size of a block must be a power of two, but this one is ", size),
      .primary = {block.span, block.is_total ? "too large" : concat("has size ", size)},
      .labels = {{block.span.contains(block.origin) ? Span() : block.origin,
                  "the size comes from here"}},
      .help = block.is_total
                  ? "loop over smaller blocks"
                  : "round it up with `triton.next_power_of_2` in host code, and mask the rest",
      .cause = block.origin};
}

} // namespace

extern const Rule definition{
    "triton-power-of-two",
    Severity::Error,
    "The size of a block is not a power of two, or is too large.",
    R"text(
The length of an `arange` and each extent of a block must be a power of two, and a block holds at
most 2^20 elements. kernlint traces the size through launches, configs, heuristics and the shapes
that callers pass.

Not reported: a size whose value is unknown, unless it has an odd factor, as in `3 * BLOCK`; a
constexpr that is never used as a shape; configs that `prune_configs_by` may remove.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1000)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=triton.next_power_of_2(1000))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_power_of_two
