#include "analyzer/analyses/coverage/grid.h"
#include "analyzer/frameworks/triton/facts.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_grid_axis {
namespace {

using Kind = triton::GridMisfit::Kind;

Verdict verdict(const triton::GridMisfit& misfit) {
  switch (misfit.kind) {
  case Kind::NoTuple:
    return Finding{"the grid of this launch is a number, but it must be a tuple",
                   {misfit.span, "raises `TypeError`"},
                   {},
                   "add a comma, as in `(blocks,)`"};
  case Kind::Key:
    return Finding{
        concat("the grid function reads `", misfit.key, "`, which is no parameter of the kernel"),
        {misfit.span, "raises `KeyError`"},
        {},
        did_you_mean(misfit.key, misfit.parameters, "read one of the kernel's parameters")};
  case Kind::Axis: break;
  }
  return Finding{concat("a grid has no axis ", misfit.axis),
                 {misfit.span, "cannot be compiled"},
                 {},
                 "use axis 0, 1 or 2"};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const auto& missing = analysis.results<analyses::find_missing_axis>();
  if (!missing)
    return;
  const ir::Kernel& kernel = analysis.kernel;
  findings.push_back({.message = concat("the grid has no axis ", missing->axis, ", so `program_id(",
                                        missing->axis, ")` is always 0"),
                      .primary = {missing->read, "is 0 in every program"},
                      .labels = {{kernel.tiles->grid, "the grid"}},
                      .help = "add the axis to the grid, or read one that it has",
                      .severity = Severity::Warning,
                      .unless = {ProjectFact::at(ProjectFact::Kind::LaunchedWithAxis,
                                                 kernel.definition, missing->axis)}});
  label_launch(kernel, findings.back());
}

} // namespace

extern const Rule definition{
    "triton-grid-axis",
    Severity::Error,
    "The grid is malformed, or lacks an axis that the kernel reads.",
    R"text(
A grid must be a tuple of up to three extents, or a function that computes such a tuple from the
kernel's parameters. Anything else is an error.

`program_id` is always 0 for an axis that the grid does not have. Reading it is a warning in two
cases: the id selects a tile of data that may be larger than one tile, or the grid has another axis
that the kernel never reads.

Not reported: a kernel that loops with a stride of `num_programs`, and a kernel that is also
launched elsewhere with that axis.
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
kernel[triton.cdiv(1000, 256)](x, 1000, BLOCK=256)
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
    check_each<verdict>,
    check_kernel,
};

} // namespace kernlint::rules::triton_grid_axis
