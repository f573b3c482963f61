#include "analyzer/analyses/tiles/layout.h"
#include "rules/common/bounds.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_out_of_bounds {
namespace {

/// A kernel cannot compute `x.numel()` or `x.shape[0]` itself.
std::string help_for(Size extent) {
  const std::string limit = to_string(extent);
  return concat("mask the whole offset along that axis, as in `mask=offsets < ",
                limit.find_first_of(".[") == std::string::npos
                    ? limit + '`'
                    : concat("n`, and pass `", limit, "` as `n`"));
}

// The axes are inferred from the addresses, so the user knows them by their extents and not by
// number.
Verdict verdict(const analyses::Overrun& overrun) {
  const analyses::Sizing& sizing = overrun.sizing;
  const analyses::AccessEvent& access = overrun.access;
  if (!sizing.launch || overrun.reached < overrun.extent)
    return std::nullopt;
  const Size extent = (*access.buffer.shape)[overrun.axis];
  const bool is_load = access.kind == analyses::AccessEvent::Kind::Read;
  Finding finding{
      .message = concat(with(triton_words, sizing), who(triton_words, access.by),
                        is_load ? " loads" : " stores to", " index ", overrun.reached, " of `",
                        access.buffer.name, "`, ",
                        access.buffer.shape->size() == 1 ? "which has " : "on an axis of ",
                        counted(overrun.extent, "element")),
      .primary = {access.span, "past the end"},
      .labels = {{overrun.guard, "this mask does not exclude it"}, launch_label(sizing)},
      .help = help_for(extent),
      .severity = sizing.is_symbolic ? Severity::Warning : Severity::Error,
      .cause = access.span};
  if (sizing.is_symbolic)
    finding.unless = {ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, sizing.launch)};
  return finding;
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const std::size_t first = findings.size();
  report_overruns(verdict, analysis, findings);
  if (findings.size() == first || !analyses::ragged_extents(*analysis.tiles()).empty())
    return;
  // With no mask in the kernel, only the grid suggests a ragged size. The host may rule that out.
  for (Finding& finding : std::span(findings).subspan(first)) {
    if (finding.severity == Severity::Warning && analysis.kernel.tiles->grid)
      finding.unless.push_back(
          ProjectFact::at(ProjectFact::Kind::RoundSizeAsserted, analysis.kernel.tiles->grid));
  }
}

} // namespace

extern const Rule definition{
    "triton-out-of-bounds",
    Severity::Warning,
    "A load or a store goes past the end of a tensor's axis.",
    R"text(
Triton does not check bounds, so such a store silently corrupts memory. An access is reported if its
offsets can exceed a tensor extent that is known from the host code, and its mask does not prevent
that. The mask may be missing, omit that axis, check `tl.arange(0, BLOCK)` instead of the full
offset, compare with the wrong extent, or use `<=` instead of `<`. A block pointer with no
`boundary_check` is checked in the same way.

There must also be evidence that the size is not always a multiple of the block size. One of these
is enough:

- Another mask in the kernel compares such offsets with that extent.
- The grid is rounded up from the number of elements of a tensor parameter, and the host code does
  not check that size.
- A caller passes sizes that go out of bounds.

The finding is an error if all sizes are known.

Not reported:

- indices that are wrapped with `%`, clamped, or loaded from memory;
- sizes that the launching function or a caller asserts to be a multiple of the block size, or that
  a flag checks;
- a load whose mask stops only at the end of the last row, since it reads the tensor as a flat
  array.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, 2 * x)

x = torch.ones(1000, device="cuda")
kernel[(4,)](x, 1000, BLOCK=256)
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
kernel[(4,)](x, 1000, BLOCK=256)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_out_of_bounds
