#include "analyzer/analyses/coverage/grid.h"
#include "analyzer/analyses/coverage/single_tiles.h"
#include "rules/common/grid.h"
#include "rules/triton/vocabulary.h"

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

Finding describe(const analyses::SingleTile& tile, const ir::Kernel& kernel) {
  return {concat("the block is capped at ", *tile.cap, ", and the kernel takes `",
                 to_string(tile.extent), "` in one block"),
          {kernel.launch->span, concat("elements past the first ", *tile.cap, " are left out")},
          {{tile.mask, "no loop and no axis of the grid covers the rest"}},
          concat("loop over the blocks, or assert that `", to_string(tile.extent),
                 " <= ", *tile.cap, '`')};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  if (const auto& missing = analysis.results<analyses::find_missing_factor>())
    findings.push_back(describe(*missing, analysis.kernel));
  report_uncovered_data(
      triton_words,
      "make the extent `triton.cdiv(size, block)`, with the block size that the kernel gets",
      analysis, findings);
  for (const analyses::SingleTile& tile : analysis.results<analyses::find_single_tiles>()) {
    if (tile.cap)
      findings.push_back(describe(tile, analysis.kernel));
  }
}

} // namespace

extern const Rule definition{
    "triton-grid-coverage",
    Severity::Warning,
    "The grid has too few programs to cover all the data.",
    R"text(
A store is masked by `program_id * BLOCK + tl.arange(0, BLOCK) < n`, but the grid has too few
programs to reach `n`, so the last elements are never written. The grid size may be rounded down
(`n // BLOCK`), be divided by more than `BLOCK`, or be a constant. The finding is an error if the
value of `n` is known.

Also reported:

- two swapped grid axes, or two swapped size arguments;
- a kernel that splits its program id into a batch and a head index, while the grid counts only the
  batches;
- a capped block size such as `min(next_power_of_2(n), 4096)`, if one block must hold a whole row
  and nothing limits `n`.

Not reported:

- sizes that are asserted, padded or computed to be a multiple of the block size;
- a block size or a cap that host code in the same file compares some value with, as in
  `assert dim <= 4096`;
- stores with no mask;
- kernels that loop over the remaining elements;
- remaining elements that another launch handles.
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
