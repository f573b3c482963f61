#include "analyzer/analyses/coverage/grid.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_grid_coverage {
namespace {

Finding describe(const analyses::MissingFactor& missing, const ir::Kernel& kernel) {
  const std::string extent = to_string(missing.extent);
  const std::string factor = to_string(missing.factor);
  return {concat("axis ", missing.axis, " of the grid has `", extent,
                 "` programs, but the kernel splits its id into `", extent, "` by `", factor, '`'),
          {kernel.launch->span, "the rest is never written"},
          {{kernel.tiles->grid, "too few programs"}, {missing.store, "uses both parts of the id"}},
          concat("make that extent the product of `", extent, "` and `", factor, '`')};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  if (const auto& missing = analysis.results<analyses::find_missing_factor>())
    findings.push_back(describe(*missing, analysis.kernel));
  const auto& gap = analysis.results<analyses::find_shortfall>();
  if (!gap)
    return;
  const bool is_known = gap->extent.constant().has_value();
  findings.push_back(
      {.message = concat(
           is_known ? "" : concat("with `", to_string(gap->extent), " = ", gap->example, "`, "),
           "axis ", gap->axis, " of the grid covers only ", gap->covered, " of ", gap->example,
           " elements"),
       .primary = {analysis.kernel.launch->span, "the rest is never written"},
       .labels = {{analysis.kernel.tiles->grid, "too few programs"},
                  {gap->mask, "the kernel expects a last, partial block"}},
       .help =
           "make the extent `triton.cdiv(size, block)`, with the block size that the kernel gets",
       .severity = is_known ? Severity::Error : Severity::Warning});
}

} // namespace

extern const Rule definition{
    "triton-grid-coverage",
    Severity::Warning,
    "The grid ends before the data does.",
    R"text(
A store is masked by `program_id * BLOCK + lane < n`, but the grid has too few programs to reach
`n`: it rounds down, divides by a larger block, or is a constant. The last elements are never
written. It is an error where `n` is known. Also reported: an id that is split into batch and head,
under a grid that counts only the batch.

Not reported: sizes that are asserted or built to divide; stores with no mask; kernels that loop
over the rest; a tail that another launch handles.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(1000 // 256,)](x, 1000, BLOCK=256)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x, mask=i < n)

x = torch.ones(1000, device="cuda")
kernel[(triton.cdiv(1000, 256),)](x, 1000, BLOCK=256)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_grid_coverage
